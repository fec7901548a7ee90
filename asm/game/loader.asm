; Brings levels, with their tile sets and opponents, from tape or from a MEGA ROM module.
;
; The tape holds the levels in order, each in BLOCKS_PER_LEVEL parts, but leaves out a part that the
; level before has in memory already. Block numbers rise along the tape, and a last block ends it,
; so any block tells which way to wind.
        once
        include "game/blocks_with_opponents.inc"

; The build looks for these two when it makes the blocks.
TAPE_HAS_OPPONENTS equ  1
TAPE_MARK       equ     LEVELS_MARK ^ OPPONENTS_MARK

TAPE_UNDER_ROM  equ     1

        include "game/prompt.asm"
        include "lib/screen.asm"
        include "lib/sound.asm"
        include "lib/tape.asm"
        include "lib/zx0.asm"

NOTHING         equ     0FFh
LAMP_COLUMN     equ     BACKGROUND_LEFT + PROMPT_COLUMNS - 1
LAMP_LINES      equ     7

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

; For each part of a level: the number of the block that is in its buffer, and the buffer.
loaded_parts:
        assert  PART_TILES == 0 && PART_FIGURE_TILES == 1 && PART_LEVEL == 2
        for     buffer, loaded_tiles, loaded_figure_tiles, loaded_level, loaded_opponent
        db      NOTHING
        dw      buffer
        endm

loaded_index:
        db      NOTHING                 ; Of the level in the buffers.

; Unpacks the level that is in the buffers, and hands its tile set to the renderer.
;
; Clobbers: all
use_loaded_level:
        lxi     d, loaded_level
        lxi     b, level
        call    zx0_unpack
        lxi     h, loaded_tiles
        call    background_use_set
        lxi     h, loaded_figure_tiles
        jmp     figures_use_set

; Loads those parts of a level that are not in memory.
;
; In:       A = the level's index
; Out:      Z unless there is a recorder to stop
; Clobbers: all
load_level:
        lxi     h, loaded_index
        cmp     m
        rz
        push    psw
        assert  NOTHING == 0FFh
        mov     b, m
        inr     b                       ; The level that the tape stands before.
        cmp     b
        lxi     d, prompt_play
        jnc     .ask
        lxi     d, prompt_rewind
.ask:   lxi     h, level_blocks
        mov     c, a
        mvi     b, 0
        rept    BLOCKS_PER_LEVEL
        dad     b
        endm
        push    h
        call    prompt_recorder
        pop     d
        lxi     h, loaded_parts
        mvi     b, BLOCKS_PER_LEVEL
.part:  ldax    d
        inx     d
        cmp     m
        mov     c, a
        push    b
        push    d
        push    h
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        xchg
        cnz     load_block
        pop     h
        pop     d
        pop     b
        mov     m, c
        inx     h
        inx     h
        inx     h
        dcr     b
        jnz     .part
        pop     psw
        sta     loaded_index
        lda     tape_is_manual
        ora     a
        push    psw
        lxi     h, .chime               ; The user may have looked away by now.
        cnz     sound_play
        pop     psw
        ret
.chime: note    880, 80
        note    1320, 120
        tune_end

; Loads a block, however much winding and however many tries that takes.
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
        jc      .search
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
.tell:  call    prompt_recorder
        jmp     .search

.read:  screen_at h, LAMP_COLUMN, PROMPT_LINE
        lxi     d, LINE_STRIDE
        mvi     a, LAMP_LINES           ; There is no time for words: the data follows at once.
.lamp:  mvi     m, PIXEL_MASK
        dad     d
        dcr     a
        jnz     .lamp
        lxi     h, 0
.buffer equ     $ - 2
        call    tape_read
        rnc
        lxi     d, prompt_damaged
        push    d
        call    prompt
        pop     h
        jmp     .advise

; Shows the message DE, if somebody works a recorder.
prompt_recorder:
        lda     tape_is_manual
        ora     a
        rz
        jmp     prompt

prompt_play:
        dz      ": press PLAY"
prompt_search:
        dz      " is further on: let it PLAY"
prompt_rewind:
        dz      " has gone by: REWIND, PLAY"
prompt_damaged:
        dz      " is damaged: REWIND, PLAY"
