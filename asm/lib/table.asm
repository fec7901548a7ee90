; Tables of words, such as the SET_table of a set of pictures, and of bytes.
        once

        section lib.table.word

; In:       HL = the table
;           A = an index, 0..255
; Out:      HL = that word
; Clobbers: A, flags
table_word:
        push    d
        mov     e, a
        mvi     d, 0
        dad     d
        dad     d
        pop     d
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ret

        section lib.table.byte

; In:       HL = the table
;           A = an index, 0..255
; Out:      A = that byte, HL = its address
; Clobbers: flags
table_byte:
        add     l
        mov     l, a
        adc     h
        sub     l
        mov     h, a
        mov     a, m
        ret
