; The mover, with a renderer that only keeps a record of what it is told.
        include "mover/mover.asm"

STRIPED_SET     equ     1
TOLD            equ     2000h           ; The record is a copy of the level, this much higher.

        section record, keep
        dw      mover_reset, mover_slam, mover_enter, mover_stir, mover_step, mover_tread
        dw      mover_alert, mover_shake, mover_loosen, mover_weigh, mover_put, mover_traits

background_set_tile:
        mov     d, a
        mov     a, b
        call    level_address
        mov     m, e
        mov     a, d
background_set_state:
        mov     d, a
        mov     a, b
        call    level_address
        lxi     b, ROOM_STATES
        dad     b
        mov     m, d
        lxi     b, TOLD
        dad     b
        mov     m, d
        lxi     h, calls
        inr     m
clobber:
        lxi     h, 0DEADh
        push    h
        push    h
        push    h
        pop     psw
        pop     b
        pop     d
        ret

slab_seen:
        lhld    slabs_end
        mov     m, c
        inx     h
        mov     m, e
        inx     h
        shld    slabs_end
        jmp     clobber

background_room:
        db      0
calls:  db      0
slabs_end:
        dw      slabs
slabs:  ds      2 * MOVER_OBJECTS, 0
