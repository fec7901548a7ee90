; Spikes and slicers.
        once

SPIKES_HELD     equ     143             ; It counts down to SPIKES_LET_GO while they stay out.
SPIKES_LET_GO   equ     129
SPIKES_STUCK    equ     255

SLICER_LAG      equ     3               ; Phases from one slicer of a row to the next.

        section mover.spikes

; Somebody is at the spikes at the place BC.
spikes_trigger:
        ldax    b
        ora     a
        lxi     h, spikes_spring
        jz      mover_start
        rp
        cpi     SPIKES_STUCK
        rz
        mvi     a, SPIKES_HELD
        set_quietly

spikes_spring:
        inr     a
        in_play cpi 1
        in_play cz hear_click
        call    mover_show
        cpi     SPIKES_OUT
        jc      spikes_spring
        mvi     a, SPIKES_HELD
.hold:  call    mover_store
        dcr     a
        cpi     SPIKES_LET_GO
        jnc     .hold
        mvi     a, SPIKES_OUT
.retract:
        inr     a
        call    mover_show
        cpi     SPIKES_IN
        jc      .retract
        xra     a
        jmp     mover_finish

        section mover.slicer.row
slicer_row:
        ds      2                       ; The first place of the player's row, or 0.

        section mover.slicer.run

; The player has come into a row. Its slicers start one after the other, and go on until he is in
; another row or room.
;
; In:       B = room, C = the row's first cell
mover_alert:
        push    b
        call    mover_locate
        shld    slicer_row
        pop     b
        lxi     d, (SLICER_PHASES << 8) | ROOM_COLUMNS
.cell:  push    b
        push    d
        call    mover_locate
        xri     KIND_SLICER
        cz      .start
        pop     d
        pop     b
        jnc     .next
        mov     a, d
        sui     SLICER_LAG
        cpi     SLICER_AT_REST
        jnc     .phase
        adi     SLICER_PHASES + 1 - SLICER_AT_REST
.phase: mov     d, a
.next:  inr     c
        dcr     e
        jnz     .cell
        ret

.start: ldax    b                       ; Carry if it does. One in mid-stroke is passed over.
        dcr     a
        ani     SLICER_PHASES
        cpi     SLICER_AT_REST - 1
        cmc
        lxi     h, slicer_run
        cc      mover_start.noted
        ret

; Its note is the phase to start in.
slicer_run:
        ani     SLICER_BLOOD
        ora     d
        call    mover_show
.frame: lhld    slicer_row
        mov     a, b
        cmp     h
        jnz     .unwanted
        mov     a, c
        sub     l
        cpi     ROOM_COLUMNS
        if      MOVER_IN_PLAY
        jnc     .unwanted
        ldax    b
        cma
        ani     0
slicer_needs    equ     $ - 1           ; A bit that its state must have.
        jz      .turn
        else
        jc      .turn
        endif
.unwanted:
        ldax    b
        inr     a
        mov     e, a
        ani     SLICER_PHASES
        cpi     SLICER_AT_REST
        mov     a, e
        jnc     mover_finish
.turn:  call    slicer_turn
        jmp     .frame

        section mover.slicer.turn

; Ends a motion's frame with its slicer in the next phase.
slicer_turn:
        ldax    b
        inr     a
        mov     e, a
        ani     SLICER_PHASES
        jz      .again
        in_play cpi SLICER_SHUT
        in_play cz hear_clash
        cpi     SLICER_AT_REST
        mov     a, e
        jmp     mover_show_if
.again: mov     a, e
        sui     SLICER_PHASES
        jmp     mover_show
