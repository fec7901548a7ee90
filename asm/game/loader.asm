; Brings levels and tile sets from tape.
;
; The tape holds the levels in order. Before each level whose set is not that of the level before,
; it holds the two parts of that set. A block's number is BLOCKS_PER_LEVEL times the index of its
; level, plus its part, and a last block ends the tape. So numbers rise along the tape, and any
; block tells which way to wind.
        once
        include "game/blocks.inc"
        include "lib/screen.asm"
        include "lib/sound.asm"
        include "lib/tape.asm"
        include "lib/text.asm"

NOTHING         equ     0FFh

PROMPT_LINE     equ     HELP_LINE + 2 * TEXT_LINE_HEIGHT
PROMPT_COLUMNS  equ     ROOM_COLUMNS * CELL_BYTES
LAMP_COLUMN     equ     BACKGROUND_LEFT + PROMPT_COLUMNS - 1

        section tiles.loaded
loaded_tiles:
        ds      TILE_SET_MAX_SIZE

        section figures.tiles.loaded
loaded_figure_tiles:
        ds      FIGURE_TILES_MAX_SIZE

        section levels.loaded
loaded_level:
        ds      LEVEL_BLOCK_MAX_SIZE    ; Still packed, so it can be started again.

        section game.loader

; The indices of what those three hold, as long as it is whole.
loaded_set:
        db      NOTHING
loaded_index:
        db      NOTHING

; Unpacks a level, after loading it and its tile set unless they are in memory.
;
; In:       A = the level's index, which is in viewer_level too
; Clobbers: all
viewer_fetch:
        lxi     h, loaded_index
        cmp     m
        lxi     d, prompt_none
        cnz     load_level
        call    prompt
        lxi     h, loaded_level
        call    level_unpack
        lxi     h, loaded_tiles
        call    background_use_set
        lxi     h, loaded_figure_tiles
        jmp     figures_use_set

; In:       A = viewer_level, HL = loaded_index
; Out:      DE = what to tell the user
load_level:
        assert  NOTHING == 0FFh
        mov     b, m
        inr     b                       ; The level that the tape stands before.
        cmp     b
        lxi     d, prompt_play
        jnc     .ask
        lxi     d, prompt_rewind
.ask:   call    prompt
        call    load_set
        lda     viewer_level
        call    first_block
        adi     PART_LEVEL
        lxi     h, loaded_level
        call    load_block
        lda     viewer_level
        sta     loaded_index
        lxi     h, .chime               ; The user may have looked away by now.
        call    sound_play
        lxi     d, prompt_stop
        ret
.chime: note    880, 80
        note    1320, 120
        tune_end

; Loads the tile set of viewer_level from the last place before that level where the tape has it.
load_set:
        lda     viewer_level
        mov     c, a
        mvi     b, 0
        lxi     h, level_sets
        dad     b
        lda     loaded_set
        cmp     m
        rz
        mov     a, m
        push    psw
.back:  dcx     h
        dcr     c
        jm      .first
        cmp     m
        jz      .back
.first: mov     a, c
        inr     a
        call    first_block
        assert  PART_TILES == 0 && PART_FIGURE_TILES == 1
        push    psw
        lxi     h, loaded_tiles
        call    load_block
        pop     psw
        inr     a
        lxi     h, loaded_figure_tiles
        call    load_block
        pop     psw
        sta     loaded_set
        ret

; In:       A = a level's index
; Out:      A = the number of its part 0
; Clobbers: C, flags
first_block:
        assert  BLOCKS_PER_LEVEL == 3
        mov     c, a
        add     a
        add     c
        ret

; Loads a block, however much winding and however many tries that takes. The STOP key gives up and
; goes back to the level in memory, if nothing has been loaded over that yet.
;
; In:       A = its number, HL = where to put it
; Clobbers: all
load_block:
        sta     .wanted
        shld    .buffer
        lxi     h, prompt_rewind
.advise:
        shld    .advice
.search:
        call    tape_find
        jc      .given_up
        lxi     d, 0FFFFh - TAPE_MARK
        dad     d
        mov     d, a
        mov     a, h
        ana     l
        inr     a
        jnz     .search                 ; It is from another build.
        mov     a, d
        cpi     0
.wanted equ     $ - 1
        jz      .read
        lxi     d, prompt_search
        jc      .tell
        lxi     d, 0                    ; It has gone by.
.advice equ     $ - 2
.tell:  call    prompt
        jmp     .search

.read:  mvi     a, NOTHING
        sta     loaded_index
        screen_at h, LAMP_COLUMN, PROMPT_LINE
        lxi     d, LINE_STRIDE
        rept    DIGIT_LINES             ; There is no time for words: the data follows at once.
        mvi     m, PIXEL_MASK
        dad     d
        endm
        lxi     h, 0
.buffer equ     $ - 2
        call    tape_read
        rnc
        lxi     d, prompt_damaged
        push    d
        call    prompt
        pop     h
        jmp     .advise

.given_up:
        lda     loaded_index
        cpi     NOTHING
        jz      .search
        lxi     sp, viewer_stack
        jmp     viewer_start

        section game.prompt

; Puts a line about viewer_level under the key help.
;
; In:       DE = its text
; Clobbers: all
prompt:
        push    d
        screen_at h, BACKGROUND_LEFT, PROMPT_LINE
        lxi     d, .level
        call    text_print
        push    h
        call    status_level_number
        pop     h
        mov     e, a
        mvi     d, 0
        mvi     b, 2
        call    text_decimal
        pop     d
        call    text_print
.pad:   mvi     a, ' '
        call    text_character
        mov     a, l
        ani     LINE_STRIDE - 1
        cpi     BACKGROUND_LEFT + PROMPT_COLUMNS
        jc      .pad
        ret
.level: dz      "Level "

prompt_play:
        dz      ": press PLAY"
prompt_search:
        dz      " is further on: let it PLAY"
prompt_rewind:
        dz      " has gone by: REWIND, PLAY"
prompt_damaged:
        dz      " is damaged: REWIND, PLAY"
prompt_stop:
        dz      " is in: STOP the tape"
prompt_none:
        dz      " is in memory"
