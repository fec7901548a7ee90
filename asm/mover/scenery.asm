; Torches, flasks, swords and a project's own kinds, which move only while their room is on screen.
        once

FLASK_PHASES    equ     8
SWORD_PAUSE     equ     40              ; Frames at least from one glint to the next.

; Ends the first step of a motion, which only chooses the state A. The game takes that step on
; entering the room, and a program that does not goes straight on.
chosen  macro
        in_play call mover_store
        endm

        section mover.enter

; Tells the mover that background_enter has drawn a room. The scenery of the last room, and whatever
; mover_stir has started, goes back to the state that it had. The player is in no row until
; mover_alert says so.
mover_enter:
        lxi     h, 0
        shld    slicer_row
        lxi     h, mover_list
.entry: lda     mover_end
        cmp     l
        jz      .start
        mov     c, m
        inx     h
        mov     b, m
        inx     h
        mov     e, m
        inx     h
        mov     a, m
        inx     h
        inx     h
        inx     h
        ani     MOVER_SCENERY
        jz      .entry
        push    h
        mov     a, e
        call    mover_draw
        pop     h
        call    mover_remove
        jmp     .entry

.start: lxi     h, scenery_motions
        ; Falls through.

; Starts the motions of the table HL as scenery, in the room on screen.
;
; Out:      B = that room, D = MOVER_SCENERY
mover_offer_scenery:
        lda     background_room
        mov     b, a
        mvi     d, MOVER_SCENERY
        jmp     mover_offer_room

torch_burn:
        call    mover_random
        ani     15
        chosen
.flicker:
        mov     e, a
        call    mover_random
        cpi     TORCH_FLAMES
        jnc     .advance
        cmp     e
        jnz     .show
.advance:
        mov     a, e
        inr     a
        cpi     TORCH_FLAMES
        jc      .show
        xra     a
.show:  call    show_scenery
        jmp     .flicker

flask_bubble:
        mov     e, a
        call    mover_random
        xra     e
        ani     FLASK_PHASES - 1
        xra     e
        chosen
.rise:  ani     low(0FFh << POTION_SHIFT) | (FLASK_PHASES - 1)  ; The last phase becomes 0.
        inr     a
        call    show_scenery
        jmp     .rise

; Does mover_show for a flame or for bubbles, by a quicker way if the renderer has one.
        if      exists(figures_show_scenery)
show_scenery:
        stax    b
        mov     b, a
        mov     a, c
        sui     ROOM_STATES
        ani     ROOM_SIZE - 1
        mov     c, a
        mov     a, b
        call    figures_show_scenery
        jmp     mover_wait
        else
show_scenery    equ     mover_show
        endif

sword_glint:
        call    mover_random
        ani     31
        chosen
        dcr     a
        jnz     .show
.pause: call    mover_random
        ani     63
        adi     SWORD_PAUSE
.show:  call    mover_show
.count: dcr     a
        jz      .pause
        cpi     SWORD_GLINT + 1
        call    mover_show_if
        jmp     .count

        section mover.cycle

; The motion of a custom kind with a `Cycle`. The low bits of its note count the frames of a state.
mover_cycle:
        lxi     h, -ROOM_STATES
        dad     b
        mov     a, m
        sui     FIRST_CUSTOM_KIND
        add     a
        mov     e, a
        mvi     d, 0
        lxi     h, kind_cycles
        dad     d
        mov     e, m                    ; E = the frames, D = the states.
        inx     h
        mov     d, m
        pop     h
        push    h
        assert  Mover.resume == Mover.memo + 2
        dcx     h
        inr     m
        mov     a, m
        sui     MOVER_SCENERY
        cmp     e
        jnc     .advance
        call    mover_wait
        jmp     mover_cycle
.advance:
        mvi     m, MOVER_SCENERY
        ldax    b
        inr     a
        cmp     d
        jc      .show
        xra     a
.show:  call    mover_show
        jmp     mover_cycle

        section mover.random

; Out:      A = the next byte of the sequence seed = 5 * seed + 23
; Clobbers: HL, flags
mover_random:
        lxi     h, mover_seed
        mov     a, m
        add     a
        add     a
        add     m
        adi     23
        mov     m, a
        ret

mover_seed:
        db      0
