; The reader for a MEGA ROM module.
;
; Page 0 has a ring of entries, the first of which is at MODULE_DIRECTORY. So the blocks come by as
; on an endless tape. A block's data may run on from page to page.

TAPE_IS_MANUAL  equ     0

        struct  ModuleEntry
header:         ds      TapeHeader.size
place:          ds      2
page:           ds      1
next:           ds      2
        endstruct

; Copies the byte E of the row that is chosen to HL, and steps HL.
module_byte macro
        mov     a, e
        out     PORT_MODULE_LOW
        in      PORT_MODULE_DATA
        mov     m, a
        inx     h
        endm

        section lib.tape

; As in lib/tape/usual.asm. It leaves the module switched off, at page 0.
tape_read:
        xchg
        lhld    tape_header + ModuleEntry.place
        xchg
        lda     tape_header + ModuleEntry.page
; Copies BC bytes from DE in the page A.
.from:  out     PORT_MODULE_PAGE
        sta     .page
        mvi     a, MODULE_READ
        out     PORT_MODULE_CONTROL
.row:   mov     a, d
        out     PORT_MODULE_HIGH
        mov     a, b
        cpi     2
        jc      .byte
        mov     a, c                    ; The end is far, so this row is counted at once.
        add     e
        mov     c, a
        mov     a, b
        aci     0FFh
        mov     b, a
.whole: module_byte
        inr     e
        jnz     .whole
        jmp     .row_done
.byte:  module_byte
        dcx     b
        mov     a, b
        ora     c
        jz      .done
        inr     e
        jnz     .byte
.row_done:
        inr     d
        jp      .row
        mov     d, e
        mvi     a, 0
.page   equ     $ - 1
        inr     a
        jmp     .from
.done:  out     PORT_MODULE_PAGE
        cma
        out     PORT_MODULE_HIGH
        ret

tape_next:
        lhld    tape_header + ModuleEntry.next
        xchg
        lxi     h, tape_header
        lxi     b, ModuleEntry.size
        xra     a
        jmp     tape_read.from

tape_header:
        ds      ModuleEntry.next, 0
        dw      MODULE_DIRECTORY
