; The rules of the game. docs/game.md tells how they fit together.
;
;   shorthand.asm   the macros in which the rules are written
;   character.asm   the two characters, their health, and the roles of their frames
;   body.asm        where a character's feet and sides are
;   tiles.asm       the tiles around him
;   keys.asm        which keys are held, fresh or used
;   control.asm     from keys to moves: standing, running, crouching
;   climbing.asm    the same, up and down
;   floors.asm      gravity, falling, catching a ledge, landing
;   barriers.asm    walls, gates and the like
;   survey.asm      which rows of the room need no search for traps
;   traps.asm       plates, spikes, slicers and slabs
;   items.asm       the sword and the potions
;   fighting.asm    control with the sword drawn, and blows
;   guards.asm      what a guard chooses to do
;   rooms.asm       leaving and entering, and the guards on record
;   plans.asm       what a level's file says: its start and its events
;   events.asm      those events, and shadow.asm the shadow's
;   signals.asm     sounds, tunes and flashes, for the program to make
;   tick.asm        the order of all this
;
; The rules work on `me`, the character whose turn it is, and `other` is the one who waits. Between
; ticks they are the player and the opponent. A routine with no `Clobbers` line clobbers all.
        once

MOVER_IN_PLAY   equ     1

        include "play/shorthand.asm"
        include "play/character.asm"
        include "play/signals.asm"
        section mover.kinds.traits, nocross     ; For tile_at.
        include "mover/mover.asm"
        include "play/body.asm"
        include "play/tiles.asm"
        include "play/survey.asm"
        include "play/keys.asm"
        include "play/control.asm"
        include "play/climbing.asm"
        include "play/floors.asm"
        include "play/barriers.asm"
        include "play/traps.asm"
        include "play/items.asm"
        include "play/fighting.asm"
        include "play/guards.asm"
        include "play/rooms.asm"
        include "play/plans.asm"
        include "play/events.asm"
        include "play/shadow.asm"
        include "play/tick.asm"

        favour  SPEED
