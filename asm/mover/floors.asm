; Loose floors, and the slabs that they fall as.
;
; A program that uses them defines `slab_seen`. In each frame the mover calls it for every slab in
; the room on screen, with C = its cell and E = its height above that cell's floor, in lines. It may
; clobber all registers. The program may also define STRIPED_SET: the index of a tile set whose
; back wall has a stripe, which must go on where the floor was.
        once

LOOSE_SHAKES    equ     4               ; Frames.
EMPTY_STRIPED   equ     1

SLAB_GRAVITY    equ     3               ; Lines per frame, per frame.
SLAB_TOP_SPEED  equ     30
SLAB_ROW        equ     63              ; Lines from one floor to the next.
SLAB_MEETS      equ     MOVER_IN_PLAY ? 3 : 0   ; The height at which it meets a tile.

        section mover.loose.shake

; Shakes the loose floors of a row.
;
; In:       B = room, C = the row's first cell
mover_shake:
        lxi     h, .motions
        lxi     d, ROOM_COLUMNS
        jmp     mover_offer
.motions:
        moves   KIND_LOOSE, loose_shake
        db      KINDS_END

        section mover.loose.rattle

; As scenery it goes on for ever.
loose_shake:
        mvi     a, LOOSE_SHAKEN
.rattle:
        call    mover_show
        if      MOVER_IN_PLAY           ; In a last stand it counts on through 0, and falls.
        lacks   plan.flags, PLAN_LAST_STAND
        ldax    b
        jnz     loose_give.tilt
        endif
        inr     a
        cpi     LOOSE_SHAKEN + LOOSE_SHAKES
        jc      .rattle
        mov     a, d
        ani     MOVER_SCENERY
        jz      mover_finish
        xra     a
        call    mover_show
        jmp     loose_shake

        section mover.loose.loosen

; Lets a loose floor give way by itself, after rattling for up to 15 frames.
;
; In:       B = room, C = cell
mover_loosen:
        call    mover_locate
        cpi     KIND_LOOSE
        rnz
        lxi     h, .rattle
        jmp     mover_start
.rattle:
        call    mover_random
        ani     15
        cma
        inr     a
        in_play call mover_show
        jmp     loose_give.tilt

        section mover.loose.fall

; Somebody stands on the loose floor at the place BC.
loose_trigger:
        ldax    b
        dcr     a
        cpi     LOOSE_SHAKEN - 1
        rc                              ; It is giving way already.
        lxi     h, loose_give
        jmp     mover_start

loose_give:
        xra     a
.tilt:  inr     a
        cpi     LOOSE_BREAKS
        jz      loose_break
        call    mover_show
        jmp     .tilt

loose_break:
        lxi     d, 0
.knocked:                               ; With a slab's memo.
        push    d
        call    mover_cell
        push    b
        if      exists(STRIPED_SET)
        lda     level + LEVEL_TILE_SET
        cpi     STRIPED_SET
        mvi     a, EMPTY_STRIPED
        jz      .hole
        endif
        xra     a
.hole:  mvi     e, KIND_EMPTY
        call    background_set_tile
        pop     b
        pop     d
        ; Falls through.

; A slab keeps more than other objects. In place of a place it has B = room and C = cell, which
; no place can be taken for, and its memo is D = speed and E = height above that cell's floor.
slab_fall:
        call    mover_below
        jz      mover_stop
        mov     a, e
        adi     SLAB_ROW
        mov     e, a
        if      MOVER_IN_PLAY           ; A room is a floor's edge higher than its rows.
        mov     a, c
        cpi     ROOM_COLUMNS
        jnc     .in_air
        rept    SLAB_MEETS
        inr     e
        endm
        endif
.in_air:
        pop     h
        push    h
        rept    Mover.resume
        dcx     h
        endm
        call    mover_write
        lda     background_room
        cmp     b
        cz      slab_seen
.wait:  in_play put slab_is_falling, 1
        call    mover_wait
.waiting:
        in_play jmp .wait               ; mover_drop_slabs moves it instead.
.move:  mov     a, d
        cpi     SLAB_TOP_SPEED - 1
        jnc     .drop
        adi     SLAB_GRAVITY
        mov     d, a
.drop:  mov     a, e
        sub     d
        mov     e, a
        sui     SLAB_MEETS + 1
        jp      .in_air

        push    b
        push    d
        call    mover_locate
        cpi     KIND_LOOSE
        jnz     .no_loose
        if      MOVER_IN_PLAY
        pop     d
        call    slab_knock
        push    d
        else
        lxi     h, loose_break
        call    mover_start
        endif
        xra     a                       ; It is as good as empty.
.no_loose:
        if      MOVER_IN_PLAY
        ora     a                       ; Even the top of a pillar stops it.
        else
        call    mover_lacks_floor
        endif
        pop     d
        jnz     .land
        pop     b
        jmp     slab_fall

.land:  push    psw
        lxi     d, gate_jam
        call    plate_work
        if      MOVER_IN_PLAY
        call    hear_crash
        pop     psw
        pop     b
        push    b
        push    psw
        call    shake_row
        endif
        pop     psw
        pop     b
        call    mover_traits
        ani     TRAIT_FRAGILE
        mvi     e, KIND_RUBBLE
        mvi     a, 0
        cnz     mover_put
        jmp     mover_stop

        section mover.loose.knock

; A slab knocks out the loose floor at the place BC, which then falls a little below it.
;
; In:       DE = the slab's memo
; Out:      D = its speed from now on, which is half
; Clobbers: A, BC, HL, flags
slab_knock:
        mov     a, d
        ora     a
        rar
        mov     d, a
        push    d
        lxi     h, loose_break.knocked
        call    mover_start.noted
        pop     d
        rnc
        rept    Mover.size - 1 - Mover.memo
        dcx     h
        endm
        mov     a, e
        sui     6
        mov     m, a
        push    d
        lxi     d, loose_break.knocked
        call    mover_hasten
        pop     d
        ret
