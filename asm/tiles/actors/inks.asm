; The colours of actors. Actor.inks points at bands from the top of the actor's box down: an ink and
; its number of lines, then the next ink, and so on. The last has 0 lines, and goes on to the end:
;
;       dz      INK_RED, 4, INK_WHITE
;
; An ink has the attribute of even lines in bits 7 and 6, and that of odd lines in bits 5 and 4.
        once

; Defines an ink, and a list of bands that has nothing else.
actor_ink macro name, list, even, odd
name    equ     ((even) << 6) | ((odd) << 4)
        section tiles.actors.inks.{list}
list:   dz      name
        endm

        actor_ink INK_BRIGHT, ink_bright, 0, 0
        actor_ink INK_DIM, ink_dim, 1, 1
        actor_ink INK_GREEN, ink_green, 0, 0
        actor_ink INK_RED, ink_red, 1, 1
        actor_ink INK_BLUE, ink_blue, 2, 2
        actor_ink INK_MAGENTA, ink_magenta, 3, 3
        if      MAP_COLOUR_LINES == 2
        actor_ink INK_YELLOW, ink_yellow, 0, 1
        actor_ink INK_CYAN, ink_cyan, 0, 2
        actor_ink INK_WHITE, ink_white, 0, 3
        endif

        section tiles.actors.band

; In:       HL = the bands, A = a line, signed
; Out:      A = its ink
; Clobbers: HL, flags
actor_band:
        ora     a
        jm      .found
.band:  inx     h
        inr     m
        dcr     m
        jz      .last
        sub     m
        inx     h
        jnc     .band
        dcx     h
.last:  dcx     h
.found: mov     a, m
        ret
