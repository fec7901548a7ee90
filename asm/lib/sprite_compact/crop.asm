; Cuts a strip of a compact sprite down to the lines that show.
        once

; Copies the run at BC to HL and moves BC on. Then A = minus its lines, or it goes on at `ended`.
sprite_copy_run macro ended
        ldax    b
        inx     b
        mov     m, a
        assert  SPRITE_END == 1
        dcr     a
        jz      ended
        ori     low(~11b)
        endm

; Makes the run at HL last minus A lines.
sprite_shorten_run macro
        inr     a
        xra     m
        ani     11b
        xra     m
        mov     m, a
        endm

        section lib.sprite.crop

; Goes on at sprite_strips.cropped.
;
; In:       A = a strip's head, BC = its runs, which may be in sprite_runs
; Out:      the same for what shows of it
sprite_crop:
        rlc
        rlc
        ani     7Fh
        mov     e, a
        mvi     d, 0
.first_line:
        mvi     a, 0
        sub     e
        jc      .start
        mov     d, a                    ; So many lines are above the rectangle.
        add     e
        mov     e, a
.start: mov     a, e
        rrc
        rrc
        sta     .head + 1
.last_line:
        mvi     a, 0
        sub     e
        inr     a
        jnc     .room
        xra     a
.room:  mov     e, a                    ; So many more fit in it.
        lxi     h, sprite_runs

.above: sprite_copy_run .ended
        add     d
        mov     d, a
        jc      .above
        sprite_shorten_run
        mov     a, d
        jmp     .count
.fits:  mov     e, a
        inr     l
        sprite_copy_run .ended
.count: add     e
        jc      .fits

        xra     a
        sub     e
        jz      .cut
        sprite_shorten_run
        inr     l
.cut:   mvi     m, SPRITE_END
        sprite_skip_runs
.ended: mov     h, b
        mov     l, c
        shld    sprite_strips + 1
        lxi     b, sprite_runs
.head:  mvi     a, 0
        jmp     sprite_strips.cropped
