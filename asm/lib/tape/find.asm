; The part of a reader that is the same for every medium. The rest follows it in lib.tape:
;
;   tape_read       first, so that it has the same address in every reader
;   tape_next       tries once to read a header to tape_header, and sets carry if there is none
;   TAPE_IS_MANUAL  the value of the byte below
        once
        include "hw/pmd85.inc"

        ifndef TAPE_SYNC
TAPE_SYNC       equ     4E96h
        endif

; The size of the largest reader that may take this one's place.
TAPE_READER_ROOM equ    164

        struct  TapeHeader
number:         ds      1
address:        ds      2
length:         ds      2
        endstruct

; Waits for the next block. To load it, call tape_read within 1000 clocks; to pass over it, call
; tape_find again at any time. After tape_read there are 10,000 clocks to catch the next block.
;
; Out:      no carry: A = its number, BC = its length, HL = the address that it was written with
;           carry and zero: the STOP key was pressed
; Clobbers: DE; 14 bytes of stack
        section lib.tape
tape_find:
        in      PORT_KEY_ROWS
        ani     low(KEY_STOP)
        stc
        rz
        call    tape_next
        jc      tape_find
        lhld    tape_header + TapeHeader.length
        mov     b, h
        mov     c, l
        lhld    tape_header + TapeHeader.address
        lda     tape_header + TapeHeader.number
        ret

; Zero where the blocks come with nobody at a recorder, so that there is nothing to ask for.
tape_is_manual:
        db      TAPE_IS_MANUAL
