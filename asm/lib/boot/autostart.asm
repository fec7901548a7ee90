; Loads the pieces of an autostarting program and jumps to ENTRY.
;
; The pieces are numbered blocks from 0 to PIECES - 1, and each names its own address. They have a
; TAPE_SYNC of their own, so that the program's blocks cannot be taken for them. First comes the
; packed loading picture, if PICTURE says where to unpack it. The piece PACKED_PIECE, if there is
; one, is unpacked to UNPACKED. Last, the loader writes FILL to the ranges in the table BLANKS: a
; length and an address for each, and a length of 0 at the end.
        include "lib/boot/reader.asm"
        include "lib/zx0.asm"

        section boot.autostart
start:  lxi     sp, STACK
        ifdef MONITOR_READ_BYTE
        monitor_prepare
        endif

        ifdef PICTURE
        call    load_piece
        lxi     b, PICTURE
        call    zx0_unpack
        ifdef MONITOR_READ_BYTE
        call    tape_byte       ; A byte of the pause, to show that the loading goes on.
        endif
        lxi     d, PICTURE
        lxi     h, SCREEN
        lxi     b, LINE_STRIDE
.byte:  ldax    d               ; By columns, which pack better than lines.
        mov     m, a
        inx     d
        dad     b
        jnc     .byte
.column_done:
        assert  clocks(.byte, .column_done) == PICTURE_BYTE_CLOCKS
        mvi     h, high(SCREEN)
        inr     l
        mov     a, l
        cpi     SCREEN_COLUMNS
        jnz     .byte
        endif

.piece: call    load_piece
        ifdef UNPACKED
        lxi     b, UNPACKED
        cpi     PACKED_PIECE
        cz      zx0_unpack
        endif
        lda     load_piece.wanted + 1
        cpi     PIECES
        jnz     .piece

        ifdef BLANKS
        lxi     sp, BLANKS
.blank: pop     d
        pop     h
        mov     a, d
        ora     e
        jz      .cleared
.clear: mvi     m, FILL
        inx     h
        dcx     d
        mov     a, d
        ora     e
        jnz     .clear
        assert  clocks(.clear, $) == CLEAR_BYTE_CLOCKS
        jmp     .blank
.cleared:
        endif
        lxi     sp, ENTRY_STACK
        jmp     ENTRY

; Loads the next piece. If it is damaged or was missed, the red light and a tone ask the user to
; wind back, until it comes by again.
;
; Out:      A = its number, DE = its address
; Clobbers: BC, HL, flags
        section boot.load_piece
load_piece:
        call    tape_find
        jc      load_piece
.wanted:
        cpi     0               ; Counts the pieces.
        jc      load_piece
        jnz     .alarm
        in      PORT_SYSTEM
        ani     ~.ALARM & 0FFh
        out     PORT_SYSTEM
        push    h
        call    tape_read
        pop     d
        jc      .alarm
        lxi     h, .wanted + 1
        mov     a, m
        inr     m
        ret
.alarm: in      PORT_SYSTEM
        ori     .ALARM
        out     PORT_SYSTEM
        jmp     load_piece

.ALARM  equ     SYSTEM_LED | SYSTEM_TONE_1KHZ

        end     start
