; What lib/sprite.asm draws with under SPRITE_COMPACT: sprites whose cells are just lit pixels.
; The tables add a halo: they clear the pixels beside those.
;
; A sprite is its box, then SPRITE_UNPACKED unless it is packed, then its strips from left to right.
; A strip is a piece of a column of cells:
;
;       head    its first line, plus 128 if it is the last of its column, rotated right twice
;       runs    each the lit pixels of a cell times four, plus (1 - its 1..4 lines) modulo four
;       SPRITE_END
;
; In a packed sprite, four bits stand for each run and for SPRITE_END; see unpack.asm.
;
; A picture with unlit pixels outside its halo is layered. Its box is followed by SPRITE_LAYERED, a
; word, an underlay, and a sprite of its lit pixels. The underlay is a sprite whose pixels are cleared
; instead of lit. The word is one more than its size.
;
; There are too few registers, so what holds for a whole sprite is kept in the operands of the
; instructions that use it, and SP serves as one more pair.
        once
        include "lib/sprite_compact/tables.asm"
        include "lib/sprite_compact/unpack.asm"
        include "lib/sprite_compact/runs.asm"
        include "lib/sprite_compact/crop.asm"

        assert  SPRITE_CAN_SHIFT && SPRITE_CAN_MIRROR, "SPRITE_COMPACT needs no SPRITE_NO_ switch"

SPRITE_SHADOW   equ     2               ; Added to a facing, it swaps lit and unlit.
SPRITE_STACK    equ     12

SPRITE_LXI_B    equ     01h
SPRITE_LXI_H    equ     21h             ; In place of LXI B or JMP, it skips that instruction.
SPRITE_CMA      equ     2Fh
SPRITE_MOV_A_M  equ     7Eh
SPRITE_XRA_A    equ     0AFh
SPRITE_JMP      equ     0C3h
SPRITE_JC       equ     0DAh
SPRITE_JNC      equ     0D2h

sprite_corner   equ     sprite_draw.corner + 1
sprite_width    equ     sprite_parts.width + 1
sprite_last_line equ    sprite_draw.last_line + 1

        section lib.sprite.draw

; Has the contract that lib/sprite.asm gives it.
sprite_draw:
        sta     .look + 1
        rar
        mov     a, m
        inx     h
        shld    .box + 1
        assert  SPRITE_LEFT == 0 && SPRITE_WIDTH == 1 && SPRITE_TOP == 2 && SPRITE_HEIGHT == 3
        xchg
        shld    sprite_layers.x + 1
        lxi     d, -128
        jnc     .facing
        cma
        mvi     e, low(-127 - PIXELS_PER_BYTE)
.facing:
        xri     128                     ; Unsigned, which DE makes up for.
        dad     d
        mov     e, a
        mvi     d, 0
        dad     d                       ; HL = x of the first column.
        mov     a, h
        inr     a
        jz      .left_of_column
        cpi     3
        rnc                             ; Too far off for any column to show.

        lxi     d, -8 * PIXELS_PER_BYTE
        xra     a
.eight_columns:
        adi     8
        dad     d
        jc      .eight_columns
.left_of_column:                        ; It is 256 - L pixels left of column A.
        mov     e, a
        mov     a, l
.column_back:
        dcr     e
        adi     PIXELS_PER_BYTE
        jnc     .column_back
        ani     110b
        mov     d, a                    ; The shift: 0, 2 or 4.
        mov     a, e
        sta     sprite_strips.column + 1

.look:  mvi     l, 0
        mov     a, l
        ani     SPRITE_FACING
        mov     e, a
        adi     SPRITE_INR_M            ; DCR M is the next opcode.
        sta     sprite_strips.step
        mov     a, l
        ani     SPRITE_SHADOW
        mvi     a, SPRITE_JC
        lxi     h, sprite_pair
        jz      .solid
        mvi     a, SPRITE_JNC
        lxi     h, sprite_parts
.solid: sta     sprite_column.look

        mov     a, d
        ora     a
        jnz     .shifted
        mov     a, e
        add     a
        assert  SPRITE_SECOND_MASKS == 2 * SPRITE_FACING
        sta     sprite_column.masks + 1
        lxi     h, sprite_column
        lxi     d, SPRITE_JMP << 8
        mvi     a, high(sprite_tables)
        jmp     .tables
.shifted:
        add     e
        adi     high(sprite_tables) - 1
        sta     sprite_pair.page + 1
        lxi     d, (SPRITE_LXI_H << 8) + low(-1)
.tables:                                ; E = minus the columns that a cell spills into.
        sta     sprite_column.page + 1
        shld    sprite_strips.inner + 1
        mov     a, d
        sta     sprite_column.drawn
        lda     sprite_width
        add     e
        sta     sprite_strips.inner_columns + 1

.box:   lxi     h, 0
        mov     a, m
        dcr     a
        sta     sprite_strips.pixels_left + 1
        inx     h
        mov     d, m
        inx     h
        mov     e, m
        inx     h
        mov     a, m
        cpi     SPRITE_LAYERED
        jz      sprite_layers
        assert  SPRITE_UNPACKED == 0FFh
        inr     a
        mvi     a, SPRITE_LXI_H
        inx     h
        jz      .reader
        dcx     h
        shld    sprite_unpack + 1
        mvi     a, low(sprite_unpack.fetch)
        sta     sprite_unpack.resume + 1
        mvi     a, SPRITE_JMP
.reader:
        sta     sprite_strips.unpack
        push    h

        mov     a, d
        mov     l, a
        ral
        sbb     a
        mov     h, a
        dad     b                       ; HL = y of the top line.
        mov     d, l
        mov     a, h
        rept    6
        dad     h
        endm
        assert  LINE_STRIDE == 1 << 6
.corner:
        lxi     b, SCREEN
        dad     b
        shld    sprite_strips.top + 1
        pop     b
        lxi     h, 0
        dad     sp
        shld    sprite_strips.done + 1

        ora     a
        jnz     .starts_outside
.last_line:
        mvi     a, SCREEN_HEIGHT - 1
        sub     d
        rc
        dcr     e
        cmp     e
        mvi     d, 0
        jc      .cropped
        mvi     a, SPRITE_LXI_H
        sta     sprite_strips
        sta     sprite_strips.crop
        jmp     sprite_strips.read

.starts_outside:
        inr     a
        rnz
        sub     d
        rz
        cmp     e
        rnc
        mov     d, a
        lda     sprite_last_line
        add     d
        jnc     .cropped
        sbb     a
.cropped:                               ; Lines D to A of the sprite show.
        sta     sprite_crop.last_line + 1
        mov     a, d
        sta     sprite_crop.first_line + 1
        mvi     a, SPRITE_LXI_B
        sta     sprite_strips
        mvi     a, SPRITE_JMP
        sta     sprite_strips.crop
        jmp     sprite_strips.read

        section lib.sprite.layers

; Draws the two sprites that a layered one consists of.
;
; In:       HL = its SPRITE_LAYERED, BC = y
sprite_layers:
        push    b
        inx     h
        push    h
        inx     h
        inx     h
        lda     sprite_draw.look + 1
        push    psw
        ani     SPRITE_SHADOW
        mvi     a, SPRITE_XRA_A
        jz      .fill
        mvi     a, SPRITE_MOV_A_M
.fill:  sta     sprite_column.shadow
        pop     psw
        push    psw
        ori     SPRITE_SHADOW
        call    .x
        mvi     a, SPRITE_CMA
        sta     sprite_column.shadow
        pop     psw
        pop     h
        mov     e, m
        inx     h
        mov     d, m
        dad     d
        pop     b
.x:     lxi     d, 0
        jmp     sprite_draw

        section lib.sprite.strips, reads_screen

; Goes on after a strip, and returns to the caller of sprite_draw after the last.
;
; In:       BC = the byte after the runs just drawn
sprite_strips:
        lxi     b, 0                    ; Skipped, unless those runs were a cropped copy.
.head:  mvi     a, 0
        ani     SPRITE_LAST_STRIP
        jz      .read
        lxi     h, .column + 1
.step:  inr     m
.pixels_left:
        mvi     a, 0
        sui     PIXELS_PER_BYTE
        jc      .done
        sta     .pixels_left + 1
.read:  if      exists(sprite_hook)
        lhld    .done + 1
        sphl
        push    b
        call    sprite_hook             ; For a program that cannot wait for a whole sprite.
        pop     b
        endif
.unpack:
        jmp     sprite_unpack           ; Skipped unless the sprite is packed.
        ldax    b
        inx     b
.unpacked:
        sta     .head + 1
.crop:  jmp     sprite_crop             ; Skipped if all of the sprite's lines show.
.cropped:
        mov     d, a
        ani     low(-LINE_STRIDE)
        mov     e, a
        mov     a, d
        ani     SPRITE_LAST_STRIP - 1
        mov     d, a
.top:   lxi     h, 0
        dad     d
.column:
        mvi     a, 0
.inner_columns:
        cpi     0                       ; Left of this, all of a cell shows.
.inner: jc      sprite_pair
        jmp     sprite_parts
.done:  lxi     sp, 0
        ret
