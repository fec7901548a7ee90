; The mover steps the states of a level's objects, and tells the renderer when a picture changes.
; docs/mover.md gives the rules.
;
;   tables.inc    generated: what each kind is, and how long the list must be
;   list.asm      what is moving; mover_reset, mover_step
;   cells.asm     finding cells and their objects; mover_put, mover_traits
;   scenery.asm   torches, flasks, swords and custom kinds; mover_enter
;   doors.asm     gates and exits; mover_slam
;   plates.asm    plates and their links; mover_tread, mover_weigh
;   traps.asm     spikes and slicers; mover_alert
;   floors.asm    loose floors and falling slabs; mover_shake, mover_loosen
;   stir.asm      the scene in which everything moves; mover_stir
;   hasten.asm    steps that do not wait for mover_step; mover_hasten
;
; A program names a cell as it does to the renderer: B = room, C = cell. Inside the mover a cell is
; its "place", the address of its state. Routines for the program clobber all registers.
        once

; The game in asm/play defines this. It is then told of sounds and exits, and gets a few finer rules
; that the original has.
        ifndef  MOVER_IN_PLAY
MOVER_IN_PLAY   equ     0
        endif

; Assembles one instruction for the game only.
in_play macro   instruction...
        if      MOVER_IN_PLAY
        instruction
        endif
        endm

        include "mover/list.asm"
        include "mover/cells.asm"
        include "mover/scenery.asm"
        include "mover/doors.asm"
        include "mover/plates.asm"
        include "mover/traps.asm"
        include "mover/floors.asm"
        include "mover/stir.asm"
        include "mover/hasten.asm"
