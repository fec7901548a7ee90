; Windfall: a hedgehog catches apples and dodges chestnut burrs.
        include "hw/pmd85.inc"
        include "lib/keys.asm"
        include "lib/pace.asm"
        include "lib/random.asm"
        include "lib/screen.asm"
        include "lib/sound.asm"
        include "lib/sprite.asm"
        include "lib/system.asm"
        include "lib/table.asm"
        include "lib/text.asm"
        include "lib/zx0.asm"
        include "graphics/fruit.inc"
        include "graphics/hedgehog.inc"
        include "graphics/logo.inc"
        include "graphics/orchard.inc"

FRAME_MS        equ     30

; The field is the black part of the orchard. Sprites are placed within it, and clipped to it.
FIELD_COLUMN    equ     4
FIELD_LINE      equ     64
FIELD_COLUMNS   equ     40
FIELD_WIDTH     equ     FIELD_COLUMNS * PIXELS_PER_BYTE
FIELD_HEIGHT    equ     168

LOGO_LINE       equ     94
MESSAGE_LINE    equ     140
PROMPT_LINE     equ     180

; Loads HL, B and C with the field's rectangle.
field_rectangle macro
        screen_at h, FIELD_COLUMN, FIELD_LINE
        screen_size FIELD_COLUMNS, FIELD_HEIGHT
        endm

        include "fruit.asm"
        include "hedgehog.asm"
        include "score.asm"

        section game.main
start:  call    set_up
        screen_at h, (SCREEN_COLUMNS - logo_columns) / 2, LOGO_LINE
        screen_size logo_columns, logo_height
        lxi     d, logo
        call    screen_copy
        text_centred MESSAGE_LINE, "Catch apples. Dodge burrs."
        text_centred MESSAGE_LINE + TEXT_LINE_HEIGHT, "The cursor keys walk."
.again: call    await_player
        call    new_game
.play:  call    frame
        call    pace_wait
        lda     lives
        ora     a
        jnz     .play
        call    clear_field
        text_centred MESSAGE_LINE, "GAME OVER"
        lxi     h, lament
        call    sound_play
        jmp     .again

lament: note    392, 180
        note    330, 180
        note    262, 180
        note    196, 480
        tune_end

; Takes the machine over, and draws the orchard.
;
; Clobbers: A, BC, DE, HL, flags
set_up: call    system_init
        lxi     d, orchard
        lxi     b, SCREEN
        call    zx0_unpack
        lxi     h, hedgehog_book        ; No sprite here needs a book of its own.
        call    sprite_use_book
        field_rectangle
        jmp     sprite_clip

; Waits for the space bar. Drawing numbers meanwhile makes each game different.
;
; Clobbers: A, BC, DE, HL, flags
await_player:
        text_centred PROMPT_LINE, "Press SPACE"
.wait:  call    random_byte
        lxi     b, KEY_SPACE
        call    key_down
        jz      .wait
        ret

; Clobbers: A, BC, DE, HL, flags
new_game:
        call    clear_field
        call    hedgehog_reset
        call    fruit_reset
        call    score_reset
        mvi     a, FRAME_MS
        jmp     pace_start

; Clobbers: A, BC, DE, HL, flags
clear_field:
        field_rectangle
        xra     a
        jmp     screen_fill

; Moves and draws everything once. The hedgehog comes first, since his margin would rub out fruit.
;
; Clobbers: A, BC, DE, HL, flags
frame:  call    hedgehog_walk
        call    hedgehog_draw
        call    pace_look
        jmp     fruit_fall_all

        end     start
