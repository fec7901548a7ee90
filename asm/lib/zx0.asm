; Unpacks ZX0 streams, as `pmd85 pack` and packed sections make them.
;
; A stream starts with literals. A bit after each step chooses the next one:
;
;   literals  count, then the bytes                   0: repeat     1: copy
;   repeat    length; copies from the last offset     0: literals   1: copy
;   copy      page, a byte, length - 1                0: literals   1: copy
;
; An offset is a page of 128 and the top seven bits of the byte. Bit 0 of that byte is the first bit
; of the length. Page 256 ends the stream. A number starts as 1; each further digit is announced by
; a control bit, and a last control bit ends it.
;
; Bits come from bytes of their own, highest first. Control bits fall on the even places, so only
; they can find the byte used up.
        once

        enum    ZX0_V2, ZX0_CLASSIC, ZX0_BACKWARDS
ZX0_HIDDEN equ  30h             ; Both of these bits are set in the address of a hidden column.

; Throughout: DE = stream, BC = output, HL = the number read,
; and A = the unread bits, followed by a 1 that marks their end.
zx0_routine macro format, step, on_screen = 0
        if format == ZX0_BACKWARDS
        lxi     h, 0
        shld    .offset + 1
        else
        lxi     h, -1
        shld    .offset + 1
        inx     h
        endif
        mvi     a, 80h
        jmp     .literals

.copy:
        if format == ZX0_V2
        mvi     l, -2           ; The digits come inverted, so this reads -page - 1.
        call    .control
        inr     l
        rz
        mov     h, a
        mov     a, l            ; Carry is still set by the last control bit: it is the sign.
        else
        call    .number
        dcr     h
        rz
        mov     h, a
        if format == ZX0_CLASSIC
        xra     a
        sub     l
        else
        mov     a, l
        dcr     a
        endif
        endif
        rar
        sta     .offset + 2
        ldax    d
        step    d
        rar                     ; The length's first bit drops into carry.
        sta     .offset + 1
        mov     a, h
        lxi     h, 1
        if format == ZX0_BACKWARDS
        cc      .digit
        else
        cnc     .digit
        endif
        inx     h
.from_offset:
        push    d
        xchg
.offset:
        lxi     h, 0            ; Written above: minus the offset, or backwards the offset less 1.
        if format == ZX0_BACKWARDS
        inx     h
        endif
        dad     b
        xchg
        call    .move
        pop     d
        jc      .copy
.literals:
        call    .number
        call    .move
        jc      .copy
        call    .number
        jmp     .from_offset

.digit: dad     h
        add     a
        jnc     .control
; Reads a number. HL is 0, as .move leaves it.
.number:
        inr     l
.control:
        add     a
        if format == ZX0_BACKWARDS
        rnc
        jnz     .digit
        else
        jnc     .digit
        rnz
        endif
        ldax    d               ; That was no bit but the end mark, which RAL puts in again.
        step    d
        ral
        if format == ZX0_BACKWARDS
        jc      .digit
        else
        jnc     .digit
        endif
        ret

; Moves HL bytes from DE to BC, and leaves the bit that follows in carry.
.move:  push    psw
.byte:  if on_screen
        mov     a, c
        cma
        ani     ZX0_HIDDEN
        jz      .next
        mov     a, d            ; The screen is the top quarter of memory.
        rrc
        rrc
        ana     e
        cma
        ani     ZX0_HIDDEN
        jz      .store          ; The stream counts on a hidden column to hold this 0.
        endif
        ldax    d
.store: stax    b
.next:  step    d
        step    b
        dcx     h
        mov     a, h
        ora     l
        jnz     .byte
        pop     psw
        add     a
        ret
        endm

; Unpacks a stream. It reads its own output back, so on model 3 the lower half of the screen needs
; AllRAM. To unpack in place, let the stream end the margin that `pmd85 pack` prints after the end
; of the output. Writes to its own code.
;
; In:       DE = first byte of the stream
;           BC = first byte of the output
; Out:      DE, BC = just after the stream and the output
; Clobbers: A, HL, flags; 6 bytes of stack
        section lib.zx0
zx0_unpack:
        zx0_routine ZX0_V2, inx
        assert  $ - zx0_unpack <= 100

; The same for a packed picture. It leaves the hidden columns as they are, and takes twice the time.
        section lib.zx0_screen, reads_screen
zx0_unpack_screen:
        zx0_routine ZX0_V2, inx, 1

; The same for `pmd85 pack --classic`.
        section lib.zx0_classic
zx0_unpack_classic:
        zx0_routine ZX0_CLASSIC, inx

; The same for `pmd85 pack --backwards`. In place, the stream begins the margin before the output.
;
; In:       DE = last byte of the stream
;           BC = last byte of the output
; Out:      DE, BC = just before the stream and the output
        section lib.zx0_backwards
zx0_unpack_backwards:
        zx0_routine ZX0_BACKWARDS, dcx
