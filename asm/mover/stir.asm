; The scene in which everything moves. It shows off a room, and it is what a frame is timed by.
        once

        section mover.stir

; Starts every object that is at rest in the room on screen, or reaches into it from the left. Each
; goes through its motion again and again without a pause, and plates work nothing. mover_enter ends
; the scene and puts all back, in the same room too.
mover_stir:
        lxi     h, stir_motions
        call    mover_offer_scenery
        mvi     a, ROOM_LEFT
        call    mover_neighbour
        rz
        mvi     e, 1
        mvi     a, ROOM_COLUMNS - 1
.row:   mov     c, a
        lxi     h, stir_motions_next_door
        call    mover_offer
        mov     a, c
        adi     ROOM_COLUMNS
        cpi     ROOM_CELLS
        jc      .row
        ret

stir_slicer:
        ori     SLICER_PHASES
        call    mover_show
.turn:  call    slicer_turn
        jmp     .turn

stir_exit:
        cpi     EXIT_OPEN
        jnc     .slam
        adi     DOOR_LINE
.show:  call    mover_show
        jmp     stir_exit
.slam:  sui     DOOR_DROP_1
        call    mover_show
        sui     DOOR_DROP_2
        call    mover_show
        ani     EXIT_ENTRANCE
        jmp     .show

stir_gate:
        ora     a
        jnz     .sink
.rise:  adi     DOOR_LINE
        call    mover_show
        cpi     GATE_OPEN
        jc      .rise
.sink:  call    gate_sink
        jmp     stir_gate

stir_spikes:
        cpi     SPIKES_OUT
        jnz     .move
        mvi     a, SPIKES_LET_GO
        call    mover_store
        mvi     a, SPIKES_OUT
.move:  inr     a
        cpi     SPIKES_IN + 1
        jc      .show
        xra     a
.show:  call    mover_show
        jmp     stir_spikes

stir_plate:
        ori     PLATE_DOWN
        call    mover_show
        call    mover_wait
        call    mover_wait
        call    mover_wait
        xri     PLATE_DOWN
        call    mover_show
        jmp     stir_plate
