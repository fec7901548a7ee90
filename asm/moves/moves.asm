; Plays the moves of a character.
;
;   move_start      put `me` at the start of a move
;   move_step       go on to the move's next frame
;   move_play       both
;   move_forward    shift him by his facing
;   frame_set       show a frame, whatever the move
;   sword_shape     the picture and the place of a sword
;
; The moves are the manifest's first set, unless "moves/sets/NAME.inc" is included before this file.
; The program defines the byte slow_fall, and the routines on_row_changed, on_jolt, on_noise,
; on_effect and on_win, as far as its moves have such steps.

        once
        include "moves/constants.inc"
        ifndef  FRAMES_COUNT
        include "moves/first_set.inc"
        endif

NO_FRAME equ     0FFh           ; For me.frame, after a change of skin.

        struct  Character
vx:     ds      1
vy:     ds      1
next:   ds      2                       ; The next step of his move.
skin:   ds      2                       ; An opponent's block, or 0 for the set's own frames.
x:      ds      1                       ; In units, 14 to a cell. From here on, all tells how he looks.
y:      ds      1
facing: ds      1                       ; 0 is right, and 1 is left.
row:    ds      1
action: ds      1
frame:  ds      1
role:   ds      1                       ; From here on, all is the present frame's.
marks:  ds      1
dx:     ds      1
foot:   ds      1
traits: ds      1
reach:  ds      1                       ; The length of his box, in units.
height: ds      1
sword:  ds      1                       ; What sword_shape takes, or 0.
dy:     ds      1
picture: ds     2                       ; A sprite, or 0.
        ifdef   CHARACTER_EXTRA
extra:  ds      CHARACTER_EXTRA
        endif
        endstruct

        ifndef  CHARACTER_IS_PLACED
        section moves.me
me:     Character
        endif

        include "moves/steps.asm"
        include "moves/frames.asm"
