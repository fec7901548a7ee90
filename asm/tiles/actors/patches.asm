; *Patches* are the boxes that a frame draws again. Each has an *owner*: the low byte of the address
; of the Shown whose actor it is for, plus these bits.
        once

PATCH_CROWDED   equ     1               ; Other actors may lie in it too.
PATCH_STILL     equ     2               ; It is not drawn, and serves only to crowd others.

        section tiles.actors.patches, align 256
; The list grows down from the end of this page. An actor has up to two, and one more if the stamps
; are dropped.
actor_patches:
        ds      256
        assert  3 * ACTOR_COUNT * Box.size < 256
        ds      256                     ; The owner of each, a page after its Box.right.

        section tiles.actors.patch

; Adds a box to actor_patches. It joins one that it overlaps, if the two fit the buffer together,
; so that actors in a crowd are drawn once.
;
; In:       B, C, D, E = the box, which may be BOX_NONE; A = its owner
; Clobbers: A, HL, flags
actor_patch:
        inr     d
        jz      .none
        dcr     d
        sta     .owner + 1
.free:  lxi     h, actor_patches + 255  ; The last byte that is not in the list.
.next:  mov     a, l
        ori     Box.size - 1
        inr     a
        jz      .add
        mov     l, a
        box_overlaps .next

        lda     .owner + 1
        ori     PATCH_CROWDED
        sta     .owner + 1
        inr     h
        ora     m
        ani     PATCH_STILL
        push    psw
        mov     a, m
        ori     PATCH_CROWDED
        mov     m, a
        dcr     h
        pop     psw
        cz      .join
        jmp     .next

.add:   lhld    .free + 1
        inr     h
.owner: mvi     m, 0
        dcr     h
        for     side, e, d, c, b
        mov     m, side
        dcr     l
        endm
        shld    .free + 1
        ret
.none:  dcr     d
        ret

.join:  push    b
        push    d
        box_unite 0
        mov     a, c
        sub     b
        cpi     PIECE_LINES
        jnc     .done
        mov     a, e
        sub     d
        cpi     PIECE_STRIPS
        jnc     .done
        mov     m, b
        for     side, c, d, e
        inr     l
        mov     m, side
        endm
        mvi     a, PATCH_STILL
        sta     .owner + 1
.done:  pop     d
        pop     b
        ret

        section tiles.actors.draw_patches

; Draws the patches in the order in which they came, and empties the list.
;
; Clobbers: A, BC, DE, HL, flags
actors_draw_patches:
        lxi     h, actor_patches + 255
.patch: lda     actor_patch.free + 1
        cmp     l
        jz      .done
        inr     h
        mov     a, m
        dcr     h
        for     side, e, d, c, b
        mov     side, m
        dcr     l
        endm
        sta     actors_compose.owner + 1
        ani     PATCH_STILL
        jnz     .patch
        push    h
        call    actors_compose
        if      exists(pace_look)
        call    pace_look
        endif
        pop     h
        jmp     .patch
.done:  mvi     a, 255
        sta     actor_patch.free + 1
        ret
