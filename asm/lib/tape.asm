; Loads numbered blocks on all four models, without the ROM. tape/find.asm has `tape_find`, and
; tape/usual.asm has `tape_read` and the format.
;
; The same calls serve every medium. In a fast tape or a MEGA ROM module, the tool puts the reader
; for that medium in place of the section lib.tape, with the same entries.
;
; A program that is not for model 1 may define TAPE_WITHOUT_MODEL_1 first, and is then smaller.
;
; One for models 2A and 3 that loads with the ROM hidden may define TAPE_UNDER_ROM in place of that.
; Then tape_byte has the address of the monitor's byte reader, and GPMD85Emulator, which takes it for
; that routine, loads the blocks at once.
        once
        include "hw/pmd85.inc"

        ifdef   TAPE_UNDER_ROM
        include "lib/system.asm"
TAPE_WITHOUT_MODEL_1 equ 1
TAPE_BYTE_OFFSET equ    55h
        section lib.tape, at ROM2_READ_BYTE - TAPE_BYTE_OFFSET
        assert  tape_byte == ROM2_READ_BYTE
        assert  linked(system_init), "with TAPE_UNDER_ROM, call system_init before loading"
        endif

        include "lib/tape/find.asm"
        include "lib/tape/usual.asm"

        section lib.tape
        ifdef   TAPE_WITHOUT_MODEL_1
        ds      TAPE_READER_ROOM - ($ - tape_find), 0
        endif
        assert  sizeof(lib.tape) >= TAPE_READER_ROOM

; Loads a block, and passes over all others. Call it again to try again.
;
; In:       A  = the number of the block
;           HL = where to put it
;           BC = the room there; a longer block is passed over
; Out:      no carry: loaded, and HL = just after it
;           carry and not zero: damaged or cut short; the room holds rubbish
;           carry and zero: the STOP key was pressed while searching
; Clobbers: A, BC, DE, HL; 22 bytes of stack
        section lib.tape.load
tape_load:
        push    h
        push    b
        push    psw
        call    tape_find
        mov     e, a
        pop     h
        mov     d, h            ; D = wanted, E = found
        pop     h
        jc      .stopped
        mov     a, l
        sub     c
        mov     a, h
        sbb     b
        jc      .other
        mov     a, d
        cmp     e
        jnz     .other
        pop     h
        call    tape_read
        sbb     a
        ret
.other: mov     b, h
        mov     c, l
        mov     a, d
        pop     h
        jmp     tape_load
.stopped:
        pop     h
        ret
