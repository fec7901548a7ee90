; Gates and exits. The state of both is their height, DOOR_LINE to a line. Each half of an exit is
; an object of its own.
        once

GATE_HELD       equ     238             ; It counts down to GATE_OPEN before the gate sinks.
GATE_JAMMED     equ     255

; A door that is dropped falls by this much in its first, second and third frame. The fourth shuts
; any door.
DOOR_DROP_1     equ     40
DOOR_DROP_2     equ     60
DOOR_DROP_3     equ     80

        section mover.gate.open

; What an opener does to the gate at the place BC, whose state is A.
gate_open:
        cpi     GATE_OPEN
        lxi     h, gate_rise
        jc      mover_start
        cpi     GATE_JAMMED
        rz
        mvi     a, GATE_HELD
        set_quietly

gate_rise:
        call    gate_lift
        jnc     .top
        in_play call hear_rattle
        call    mover_show
        jmp     gate_rise
.top:   mvi     a, GATE_HELD
        in_play call hear_click
        call    mover_show
.sink:  call    gate_sink
        ora     a
        jnz     .sink
        jmp     mover_stop

        section mover.gate.jam

; What an opener that is held down for good does to the gate at the place BC.
gate_jam:
        if      MOVER_IN_PLAY           ; One that is open jams at once.
        cpi     GATE_OPEN
        jc      .start
        mvi     a, GATE_JAMMED
        stax    b
        endif
.start:
        lxi     h, .rise
        jmp     mover_start
.lifted:
        call    mover_show
.rise:  call    gate_lift
        jc      .lifted
        mvi     a, GATE_JAMMED
        jmp     mover_finish

        section mover.gate.lift

; In:       A = a gate's state
; Out:      carry and A = the state a line higher; no carry if that is the top
gate_lift:
        cpi     GATE_OPEN - DOOR_LINE
        rnc
        adi     DOOR_LINE
        stc
        ret

        section mover.gate.sink

; Ends a motion's frame with its gate's state A less one.
gate_sink:
        dcr     a
        cpi     GATE_OPEN
        jnc     mover_store
        in_play call gate_creak
        mov     e, a
        ani     DOOR_LINE - 1
        adi     low(1 - DOOR_LINE)      ; Carry on the first state of a lower line.
        mov     a, e
        jmp     mover_show_if

        section mover.gate.creak

; A sinking gate is heard in its odd states A, if its place BC is in the room on screen.
;
; Clobbers: D, HL, flags
gate_creak:
        push    psw
        push    b
        rrc
        cc      .odd
        pop     b
        pop     psw
        ret
.odd:   call    mover_cell
        lda     background_room
        cmp     b
        rnz
        jmp     hear_rattle

        section mover.gate.close

; What a closer does to the gate at the place BC, whose state is A.
gate_close:
        ora     a
        rz
        lxi     h, gate_drop
        jmp     mover_start

gate_drop:
        sui     DOOR_DROP_1
        call    .fall
        sui     DOOR_DROP_2
        call    .fall
        sui     DOOR_DROP_3
        call    .fall
.shut:  xra     a
        in_play call hear_thud
        jmp     mover_finish
.fall:  jnc     mover_show
        pop     h
        jmp     .shut

        section mover.exit.open

; What any plate does to the exit whose left half is at the place BC.
exit_open:
        call    .half
        inx     b
.half:  ldax    b
        cpi     DOOR_LINE
        rnc
        lxi     h, exit_rise
        jmp     mover_start

exit_rise:
        adi     DOOR_LINE
        cpi     EXIT_OPEN
        jnc     .top
        in_play call hear_rattle
        call    mover_show
        jmp     exit_rise
.top:   if      MOVER_IN_PLAY
        push    b
        call    on_exit_open
        pop     b
        endif
        jmp     mover_finish

        section mover.exit.slam

; Opens the entrance in the start room and lets it slam shut. Call it right after mover_reset and
; before background_enter, so that the first picture shows it open.
mover_slam:
        lda     level + LEVEL_START_ROOM
.in_room:
        mov     b, a
        lxi     h, .motions
        mvi     d, 0
        call    mover_offer_room
        jmp     mover_step
.motions:
        moves   KIND_EXIT_LEFT, exit_slam
        moves   KIND_EXIT_RIGHT, exit_slam
        db      KINDS_END

exit_slam:
        ani     EXIT_ENTRANCE
        jz      mover_stop
        ori     EXIT_OPEN
        call    mover_store
        sui     DOOR_DROP_1
        call    mover_show
        sui     DOOR_DROP_2
        call    mover_show
        ani     EXIT_ENTRANCE
        in_play call hear_thud
        jmp     mover_finish
