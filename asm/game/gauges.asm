; What is shown outside the room: the health of both characters below it, and a bar above it that
; stands for a flash. Each is drawn only when it changes.
        once
        include "lib/screen.asm"

HEALTH_LINE     equ     BACKGROUND_TOP + FIRST_TOP + ROOM_LINES + 2 + 2 * HAS_TALL_CELLS
MARK_LINES      equ     5
BLINK_TICKS     equ     4               ; A power of two.
FLASH_LINES     equ     3
FLASH_LINE      equ     BACKGROUND_TOP - FLASH_LINES - 2

        section game.gauges

gauges_show:
        lhld    me.health
        assert  Play.most == Play.health + 1
        xchg
        lxi     h, .player
        call    show_health

        lda     other.kind
        lxi     h, .opponent
        assert  NOBODY == 0
        ora     m
        cnz     .show_opponent

        lda     me.change
        lxi     h, .bar
        ora     m
        lxi     h, flash
        ora     m
        rz
        call    count_down
        mvi     b, PIXEL_MASK
        jnz     .flash
        lda     me.change
        add     a
        sbb     a
        ani     PIXEL_MASK | ATTR_DIM
        mov     b, a
.flash: lxi     h, .bar
        mov     a, b
        cmp     m
        rz
        mov     m, a
        screen_at h, BACKGROUND_LEFT, FLASH_LINE
        screen_size ROOM_BYTES, FLASH_LINES
        jmp     screen_fill

.show_opponent:
        push    h
        lxi     d, 0
        call    opponent_shows
        pop     h
        jnz     show_health
        is_zero duelling
        jnz     .has_health
        is      other.kind, GUARD
        jnz     show_health
.has_health:
        lda     other.health
        mov     e, a
        jmp     show_health

.bar:   db      0
.player:                                ; The marks that show, of how many; where; and which way.
        db      0, 0, BACKGROUND_LEFT, 1
.opponent:
        db      0, 0, BACKGROUND_LEFT + ROOM_BYTES - 1, -1

; Shows E full marks, and empty ones up to D. A last one blinks.
;
; In:       HL = the gauge
show_health:
        mov     a, e
        dcr     a
        jnz     .steady
        lacks   clock, BLINK_TICKS
        jz      .steady
        dcr     e
.steady:
        mov     a, m
        inx     h
        mov     c, m
        cmp     e
        jnz     .changed
        mov     a, c
        cmp     d
        rz
.changed:
        ora     c                       ; No fewer than the most marks, old or new.
        ora     d
        ora     e
        mov     c, a
        mov     m, d
        dcx     h
        mov     m, e
        inx     h
        inx     h
        mov     a, m
        inx     h
        mov     b, m
        screen_at h, 0, HEALTH_LINE
        add     l
        mov     l, a
.mark:  push    b
        dcr     d
        dcr     e
        push    d
        push    h
        lxi     b, .full
        jp      .draw
        lxi     b, .empty
        inr     d
        dcr     d
        jp      .draw
        lxi     b, .none
.draw:  lxi     d, LINE_STRIDE
        rept    MARK_LINES
        ldax    b
        inx     b
        mov     m, a
        dad     d
        endm
        pop     h
        pop     d
        pop     b
        mov     a, l
        add     b
        mov     l, a
        dcr     c
        jnz     .mark
        ret

.full:  db      01010b, 11111b, 11111b, 01110b, 00100b
.empty: db      01010b, 10101b, 10001b, 01010b, 00100b
.none:  ds      MARK_LINES, 0

        section game.gauges.forget

; Notes that the screen has been wiped.
;
; Clobbers: A, HL, flags
gauges_forget:
        lxi     h, 0
        shld    gauges_show.player
        shld    gauges_show.opponent
        put     gauges_show.bar, 0
        ret
