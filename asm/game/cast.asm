; Hands the two characters and the falling slabs to the renderer. Each tick fills the slots anew,
; from back to front, and the renderer draws only those that differ.
        once
        include "game/slots.asm"

MIRROR_UNITS    equ     2               ; So near the edge of its tile, he is still behind the glass.
STAR_UNITS      equ     2               ; Ahead of his front.
PLAYER_STAR     equ     15              ; Lines above his feet.
OPPONENT_STAR   equ     11

; What decides how a character looks, as it was in the last tick.
        struct  Memo
frame:  ds      1
slot:   ds      1                       ; With bits of his look above it; NO_SLOT if the rest is not known.
stance: ds      Character.frame - Character.x   ; Those bytes of his Character.
        endstruct
NO_SLOT         equ     0FFh

        section game.cast.memos, in hidden, scratch
player_memo:
        ds      Memo.size, NO_SLOT
opponent_memo:
        ds      Memo.size, NO_SLOT

        section game.cast

; Starts afresh in the room A, as the renderer does with its slots.
;
; Clobbers: A, C, HL, flags
cast_enter:
        mvi     c, 0
        call    level_address
        shld    kind_at.room
        lxi     h, NO_SLOT << (8 * Memo.slot)
        shld    player_memo
        shld    opponent_memo
        ret

forget_opponent:
        put     opponent_memo + Memo.slot, NO_SLOT
        ret

; Fills the slots for this tick.
cast_all:
        lda     me.column
        mov     c, a
        lda     me.row
        call    kind_at
        push    psw
        cpi     KIND_MIRROR
        cz      cast_reflection
        call    cast_opponent
        pop     psw
        call    cast_player
        is_zero other.change
        cm      star_opponent
        is_zero me.change
        cm      star_player

        lxi     h, slabs
        lda     slab_count
.slab:  dcr     a
        jm      cast_done
        push    psw
        mov     c, m
        inx     h
        mov     e, m
        inx     h
        push    h
        call    take_slot
        call    figure_show_slab
        pop     h
        pop     psw
        jmp     .slab

; Out:      Z if there is an opponent in the room on screen
; Clobbers: A, HL
opponent_shows:
        is      other.kind, NOBODY + 1
        rc
        lda     other.room
        lxi     h, background_room
        cmp     m
        ret

cast_opponent:
        call    opponent_shows
        jnz     forget_opponent
        lxi     d, other.x
        lxi     h, opponent_memo
        mvi     b, 0
        lda     other.frame
        call    describe_if_changed
        rz
        is      other.kind, SHADOW
        mvi     b, 0
        jnz     cast_character
        lhld    mirror_room
        assert  mirror_column == mirror_room + 1
        lda     background_room
        cmp     l
        mov     a, h
        cz      crop_at_mirror
        mvi     b, FIGURE_SHADOW
        jmp     cast_character

; In:       A = the kind of his tile
cast_player:
        sui     KIND_GATE
        cpi     1
        sbb     a
        ani     BEHIND_BARS
        mov     b, a
        is_zero me.room
        rz
        lda     merge_flicker           ; He has the shadow's look in every other tick.
        assert  MERGE_OVER == 0FFh && FIGURE_SHADOW == 2
        add     a
        jnc     .look
        xra     a
.look:  ani     FIGURE_SHADOW
        ora     b
        push    psw
        assert  (BEHIND_BARS | FIGURE_SHADOW) < 16 && FIGURE_SLOTS < 16
        rept    4
        add     a
        endm
        mov     b, a
        lxi     d, me.x
        lxi     h, player_memo
        lda     me.frame
        call    describe_if_changed
        pop     b
        rz
        ; Falls through.

; Puts the character that has been described into the next slot, at his depth.
;
; In:       B = more bits for his look
cast_character:
        call    depth
        ora     b
        ; Falls through.

; Puts `figure` into the next slot, facing as he does.
;
; In:       A = the other bits of its look
cast_figure:
        lxi     h, shown.facing
        assert  FACING_LEFT == FIGURE_FLIPPED
        xra     m
        xri     FIGURE_FLIPPED
        sta     figure.look
        if      HAS_TALL_CELLS
        call    lower_figure
        endif
        call    take_slot
        jmp     figure_put

; Describes a character, unless the next slot shows him as he is. In that case it takes the slot.
;
; In:       A = his frame, DE = the address of his x, HL = his Memo
;           B = the bits for the top of Memo.slot
; Out:      Z if nothing is left to do
describe_if_changed:
        cmp     m
        mov     m, a
        inx     h
        jz      .in_full
        mvi     m, NO_SLOT              ; Who moves will hardly be the same in the next tick.
.describe:
        call    take_character
        call    describe
        ori     1
        ret

.in_full:
        push    d
        lda     cast_slot
        ora     b
        mvi     b, Memo.size - Memo.slot
.same:  cmp     m
        jnz     .changed
        ldax    d
        inx     d
        inx     h
        dcr     b
        jnz     .same
        pop     d
        call    take_slot
        xra     a
        ret
.changed:
        mov     m, a
        ldax    d
        inx     d
        inx     h
        dcr     b
        jnz     .changed
        pop     d
        jmp     .describe

; Out:      A = the next slot. The renderer passes over those that it does not have.
; Clobbers: HL, flags
take_slot:
        lxi     h, cast_slot
        mov     a, m
        inr     m
        ret

; The player stands at the mirror.
cast_reflection:
        lxi     d, me.x
        call    take_character
        lhld    shown.dx
        mov     a, l
        sub     h                       ; His foot point.
        call    shown_ahead_by
        call    column_of
        cpi     MIRROR_UNITS
        rc
        call    reflected_x
        sta     shown.x
        lda     me.facing
        xri     1
        sta     shown.facing
        call    describe
        call    crop_at_row
        lda     me.column
        call    crop_at_mirror
        xra     a
        jmp     cast_figure

; These mark a character who has lost health in this tick.
star_opponent:
        call    opponent_shows
        rnz
        lxi     d, other.x
        mvi     b, OPPONENT_STAR
        jmp     cast_star
star_player:
        lxi     d, me.x
        mvi     b, PLAYER_STAR
        ; Falls through.

; In:       DE = the address of his x, B = the lines above his feet, unless he is low
cast_star:
        call    take_character
        lxi     h, shown.dx
        rept    STAR_UNITS
        inr     m
        endm
        lacks   shown.marks, MARK_LOW
        jnz     .place
        lxi     h, shown.dy
        mov     a, m
        sub     b
        mov     m, a
.place: call    place
        lxi     h, star_picture
        shld    figure.picture
        xra     a
        jmp     cast_figure
