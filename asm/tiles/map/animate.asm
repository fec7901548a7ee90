; Tiles that have an animation in Tiled. Their cells keep their number, and its bitmap changes.
        once

; The records of a map end in a tile of 0.
        struct  MapAnimation
tile:   db
left:   dw                              ; The milliseconds until the next frame, less one.
next:   dw                              ; That frame: its milliseconds, its bitmap and the next.
entry:  dw                              ; Where map_load reads the tile's bitmap.
        endstruct

        section tiles.map.animate

; Lets time pass for the animated tiles, and draws those that change. Interrupts must be off.
;
; In:       A = milliseconds, usually the length of the game's frame
; Clobbers: A, BC, DE, HL, flags
map_animate:
        sta     .passed + 1
        lhld    map_animations
.tile:  mov     a, m
        ora     a
        rz
        push    h
        mov     c, a
        inx     h
        mov     a, m
.passed:
        sui     0
        mov     m, a
        inx     h
        mov     a, m
        sbi     0
        mov     m, a
        cc      .advance
        pop     h
        lxi     d, MapAnimation.size
        dad     d
        jmp     .tile

; Goes on by frames until there is time left. C = the tile, HL = the high byte of its time.
.advance:
        push    b
.frame: inx     h
        mov     e, m
        inx     h
        mov     d, m
        dcx     h
        dcx     h
        dcx     h
        rept    2, byte
        ldax    d
        if      byte == 0
        add     m
        else
        adc     m
        endif
        mov     m, a
        inx     d
        inx     h
        endm
        for     part, c, b
        ldax    d
        mov     part, a
        inx     d
        endm
        ldax    d
        mov     m, a
        inx     d
        inx     h
        ldax    d
        mov     m, a
        jc      .show
        dcx     h
        dcx     h
        jmp     .frame

.show:  inx     h                       ; BC = the bitmap.
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        mov     m, c
        inx     h
        mov     m, b
        pop     d
        mov     l, e
        mvi     h, high(map_bitmap_lows)
        mov     m, c
        inr     h
        mov     m, b
        mov     a, e
        jmp     map_replace
