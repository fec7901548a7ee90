; A ghost that bounces about the screen. The cursor keys turn it left and right, A and Y up and down.

; The library is inside pmd85. A routine that nothing calls costs nothing.
; `pmd85 library sprite_draw` shows what a routine takes, gives and clobbers.
        include "hw/pmd85.inc"
        include "lib/keys.asm"
        include "lib/pace.asm"
        include "lib/screen.asm"
        include "lib/sprite.asm"
        include "lib/system.asm"
        include "lib/text.asm"
        include "graphics/sprites.inc"  ; Made from the pictures that build/project.ron names.

FRAME_MS        equ     25
FIELD_TOP       equ     16              ; The lines above are the greeting's.

; The ghost's motion in one direction. A step is two pixels.
        struct  Axis
place:  ds      1
speed:  ds      1                       ; 1 or -1
end:    ds      1                       ; The first place that is too far.
        endstruct

; The linker finds a place for each section, and budgets count them by name.
        section game.main
start:  call    system_init
        call    screen_clear
        text_centred 4, "Hello! Steer with left, right, A and Y."
        lxi     h, sprites_book
        call    sprite_use_book
        screen_at h, 0, FIELD_TOP
        screen_size SCREEN_COLUMNS, SCREEN_HEIGHT - FIELD_TOP
        call    sprite_clip
        mvi     a, FRAME_MS
        call    pace_start
.frame: call    key_poll
        lxi     h, controls
        cnz     key_dispatch
        lxi     h, across
        call    step
        lxi     h, down
        call    step
        call    draw
        call    pace_wait
        jmp     .frame

        section game.keys
; Makes the handler of a key.
turn    macro   axis, speed
        mvi     a, speed
        sta     axis + Axis.speed
        ret
        endm

controls:
        dw      KEY_LEFT, .left
        dw      KEY_RIGHT, .right
        dw      KEY_A, .up
        dw      KEY_Y, .down
        db      0
.left:  turn    across, -1
.right: turn    across, 1
.up:    turn    down, -1
.down:  turn    down, 1

        section game.ghost
across: db      40, 1, (SCREEN_WIDTH - ghost_width) / 2 + 1
down:   db      20, 1, (SCREEN_HEIGHT - FIELD_TOP - ghost_height) / 2 + 1

; Moves one step along an axis, or turns round at either end.
;
; In:       HL = an Axis
; Clobbers: A, HL, flags
step:   mov     a, m
        inx     h
        add     m
        inx     h
        cmp     m                       ; A step back from 0 gives 255, which is too far as well.
        dcx     h
        jnc     .turn
        dcx     h
        mov     m, a
        ret
.turn:  xra     a
        sub     m
        mov     m, a
        ret

; Draws the ghost. Its picture has a black border, which rubs out the last one.
;
; Clobbers: A, BC, DE, HL, flags
draw:   lda     across + Axis.place
        call    .pixels
        xchg
        lda     down + Axis.place
        call    .pixels
        mov     b, h
        mov     c, l
        lxi     h, ghost
        mvi     a, SPRITE_PLAIN
        jmp     sprite_draw
.pixels:
        mov     l, a
        mvi     h, 0
        dad     h
        ret

        end     start
