; Pseudo-random bytes from a 16-bit shift register. In its period of 65535, every pair of bytes
; but 0, 0 comes up once. The sequence is the same on every run until it is seeded.
        once

        section lib.random.byte

; Out:      A = the next byte
; Clobbers: HL, flags
; Clocks:   96
random_byte:
.state: lxi     h, 1985
        mov     a, l
        add     a
        xra     l
        rlc
        rlc
        rlc
        xra     h
        rrc
        rrc
        xra     l
        mov     h, l
        mov     l, a
        shld    .state + 1
        ret

        section lib.random.seed

; Starts the sequence elsewhere. The time until the first key press makes a good seed.
;
; In:       HL = any number
; Clobbers: A, L, flags
random_seed:
        mov     a, h
        ora     l
        jnz     .store
        inr     l                       ; The register would never leave 0.
.store: shld    random_byte.state + 1
        ret

        section lib.random.below

; Picks one of C numbers, each as likely as the others.
;
; In:       C = 1..255
; Out:      A = 0..C-1
; Clobbers: B, HL, flags
random_below:
        xra     a
.widen: stc
        ral
        cmp     c
        jc      .widen
        mov     b, a
.draw:  call    random_byte
        ana     b
        cmp     c
        jnc     .draw
        ret
