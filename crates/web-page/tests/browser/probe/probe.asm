; Shows what reaches the machine, in the first byte of each line. `probe.js` reads it.
;
; While T is down it sounds a tone. B loads two blocks in the wrong order, and H halts.
        include "hw/pmd85.inc"
        include "lib/joystick.asm"
        include "lib/keys.asm"
        include "lib/pace.asm"
        include "lib/screen.asm"
        include "lib/system.asm"
        include "lib/tape.asm"

KEY_COLUMNS     equ     15
FRAME_MS        equ     20
BLOCK_SIZE      equ     2000

; Shows the low six bits of A on the line of HL, and moves HL to the next. Clobbers DE.
show    macro
        ani     PIXEL_MASK
        mov     m, a
        lxi     d, LINE_STRIDE
        dad     d
        endm

; Sets Z if `key` is down.
is_down macro   key
        mvi     a, high(key)
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        ani     low(key)
        endm

        section probe
start:  call    system_init
        call    screen_clear
        mvi     a, FRAME_MS
        call    pace_start
.frame: call    show_all
        is_down KEY_T
        mvi     a, 0            ; Resets bit 0 of the system port, which gates a tone,
        jnz     .tone
        inr     a               ; or sets it.
.tone:  out     PORT_SYSTEM_CONTROL
        is_down KEY_B
        cz      load_blocks
        is_down KEY_H
        jz      .end
        lhld    frames
        inx     h
        shld    frames
        call    pace_wait
        jmp     .frame
.end:   hlt

; Shows the key matrix, both joysticks, the frames so far and the last byte of each block.
;
; Clobbers: all
show_all:
        lxi     h, SCREEN
        mvi     b, 0
.column:
        mov     a, b
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        cma
        show
        inr     b
        mov     a, b
        cpi     KEY_COLUMNS
        jnz     .column
        call    joystick_read
        show
        call    joystick_read_second
        show
        lda     frames
        show
        push    h
        lhld    frames
        dad     h
        dad     h
        mov     a, h
        pop     h
        show
        lda     loaded
        show
        lda     loaded + 1
        show
        mvi     m, PIXEL_MASK   ; So that the screen is never black.
        ret

; Loads them once, however long the key is held.
;
; Clobbers: all
load_blocks:
        lda     loaded
        ora     a
        rnz
        for     number, 2, 1
        mvi     a, number
        lxi     h, buffer
        lxi     b, BLOCK_SIZE
        call    tape_load
        lda     buffer + BLOCK_SIZE - 1
        sta     loaded + number - 1
        endm
        ret

frames: dw      0
loaded: db      0, 0

        section buffer, overlay blocks
buffer: ds      BLOCK_SIZE

        section first, overlay blocks, keep
        ds      BLOCK_SIZE, 11

        section second, overlay blocks, keep
        ds      BLOCK_SIZE, 22

        end     start
