; Draws a box of the screen with all that is in it.
;
; That is done in *pieces*, which fit a buffer of one page. The buffer has the piece's strips one
; after the other, and they end where the page does. Bytes are copied in pairs, so a strip that is
; one byte wide has spare ones after it. What holds for a whole piece is kept in the operands of the
; instructions that use it.
;
; A *ladder* is the code for a line or two, written out many times. Entering it part of the way down
; does fewer lines. It lies within a page, so one byte says where.
        once

PIECE_LINES     equ     32
PIECE_STRIPS    equ     STRIP_COLUMNS == 2 ? 4 : 7
PIECE_COPY_RUNG equ     5               ; The bytes of code for a pair.
PIECE_STAMP_RUNG equ    5 + STRIP_COLUMNS

; Aims `jump` at the place in a ladder from which it does a rung more than the register `rungs`
; says. Clobbers A.
piece_aim macro jump, foot, rung, rungs
        mov     a, rungs
        add     a
        add     a
        rept    rung - 4
        add     rungs
        endm
        cma
        adi     low(foot - rung + 1)
        sta     jump + 1
        endm

        section tiles.actors.buffer, align 256
piece_buffer:
        ds      256

        section tiles.actors.cover

; Draws a tile that has changed, behind the actors that it lies under.
;
; In:       E = the tile, D = its column, B = its top line
; Clobbers: A, BC, DE, HL, flags
actors_cover:
        push    d
        if      TILE_STRIPS > 1
        mov     a, d
        map_times TILE_STRIPS
        mov     d, a
        adi     TILE_STRIPS - 1
        mov     e, a
        else
        mov     e, d
        endif
        mov     a, b
        adi     TILE_HEIGHT - 1
        mov     c, a
        lxi     h, actors_shown
        jmp     .actor
.next:  shown_next
.actor: box_overlaps .next
        inr     a
        pop     h
        jnz     actors_compose_crowd
        xchg
        jmp     map_draw_tile

        section tiles.actors.compose

; In:       B, C, D, E = a box, in which any actor may lie
; Clobbers: A, BC, DE, HL, flags
actors_compose_crowd:
        mvi     a, PATCH_CROWDED
        sta     actors_compose.owner + 1
                                        ; Falls through.
; The same for a patch, whose owner is in the operand at .owner.
actors_compose:
        mov     a, c
        sub     b
        cpi     PIECE_LINES
        jnc     .high
        inr     a
        sta     piece_fill.lines_left + 1
        if      STRIP_COLUMNS == 2
        add     a
        else
        adi     3                       ; As many as piece_show reads.
        ani     0FEh
        endif
        mov     h, a
        mov     a, e
        sub     d
        cpi     PIECE_STRIPS
        jnc     .wide
        inr     a
        mov     l, a
        map_times STRIP_COLUMNS
        sta     piece_stamp.width + 1
        mov     a, h
        sta     piece_stride
        xra     a
.strip: sub     h
        dcr     l
        jnz     .strip
        sta     piece_start

        push    b
        push    d
        call    piece_fill
        pop     d
        pop     b
.owner: lxi     h, actors_shown
        mov     a, l
        ani     PATCH_CROWDED
        jnz     .crowd
        push    b
        push    d
        call    piece_stamp
        pop     d
        pop     b
        jmp     piece_show

.crowd: mvi     l, low(actors_shown)
        jmp     .actor
.next:  shown_next
.actor: box_overlaps .next
        inr     a
        jz      piece_show
        push    b
        push    d
        push    h
        rept    Box.right
        dcr     l
        endm
        call    piece_stamp
        pop     h
        pop     d
        pop     b
        jmp     .next

.high:  push    b
        push    d
        mvi     a, PIECE_LINES - 1
        add     b
        mov     c, a
        call    actors_compose_crowd
        pop     d
        pop     b
        mvi     a, PIECE_LINES
        add     b
        mov     b, a
        jmp     actors_compose

.wide:  push    b
        push    d
        mvi     a, PIECE_STRIPS - 1
        add     d
        mov     e, a
        call    actors_compose_crowd
        pop     d
        pop     b
        mvi     a, PIECE_STRIPS
        add     d
        mov     d, a
        jmp     actors_compose

piece_stride    equ     piece_fill_row.stride + 1       ; The bytes of a strip.
piece_start     equ     piece_show.start + 1            ; The low byte of the address of the first.

        include "tiles/actors/piece/fill.asm"
        include "tiles/actors/piece/stamp.asm"
        include "tiles/actors/piece/show.asm"
