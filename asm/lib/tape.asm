; Loads numbered blocks from tape on all four models, without the ROM.
;
; A block is:
;
;   8 or more x FFh     after which a reader that began anywhere is in step
;   TAPE_SYNC           a word
;   header, check       see TapeHeader
;   data, check
;
; A check is two bytes: the sum of the bytes, and the sum of those sums, both started from
; TAPE_SYNC. Nothing is measured on the leader, so the tape may stop, start and be wound anywhere.
; Where the signal is decoded here, it may run a fifth too fast or too slow.
        once
        include "hw/pmd85.inc"

        ifndef TAPE_SYNC
TAPE_SYNC       equ     4E96h
        endif

        struct  TapeHeader
number:         ds      1
address:        ds      2
length:         ds      2
        endstruct

; Loads a block, and passes over all others. Call it again to try again.
;
; In:       A  = the number of the block
;           HL = where to put it
;           BC = the room there; a longer block is passed over
; Out:      no carry: loaded, and HL = just after it
;           carry and not zero: damaged or cut short; the room holds rubbish
;           carry and zero: the STOP key was pressed while searching
; Clobbers: A, BC, DE, HL; 22 bytes of stack
        section lib.tape.load
tape_load:
        push    h
        push    b
        push    psw
        call    tape_find
        mov     e, a
        pop     h
        mov     d, h            ; D = wanted, E = found
        pop     h
        jc      .stopped
        mov     a, l
        sub     c
        mov     a, h
        sbb     b
        jc      .other
        mov     a, d
        cmp     e
        jnz     .other
        pop     h
        call    tape_read
        sbb     a
        ret
.other: mov     b, h
        mov     c, l
        mov     a, d
        pop     h
        jmp     tape_load
.stopped:
        pop     h
        ret

; Waits for the next block. To load it, call tape_read within 1000 clocks; to pass over it, call
; tape_find again at any time. After tape_read there are 10,000 clocks to catch the next block.
;
; Out:      no carry: A = its number, BC = its length, HL = the address that it was written with
;           carry and zero: the STOP key was pressed
; Clobbers: DE; 14 bytes of stack
        section lib.tape
tape_find:
        lxi     h, ROM1
        mov     a, m
        sui     0C3h            ; Only monitor 1 starts with a JMP,
        jnz     .known
        inr     m               ; but other models may have RAM here.
        mov     a, m
        mvi     m, 0C3h
        sub     m
.known: sta     tape_byte.model + 1
.search:
        in      PORT_KEY_ROWS
        ani     low(KEY_STOP)
        stc
        rz
        call    tape_byte
        cpi     low(TAPE_SYNC)
        jnz     .search
        call    tape_byte
        cpi     high(TAPE_SYNC)
        jnz     .search
        lxi     h, .header
        lxi     b, TapeHeader.size
        call    tape_read
        jc      .search
        lhld    .header + TapeHeader.length
        mov     b, h
        mov     c, l
        lhld    .header + TapeHeader.address
        lda     .header + TapeHeader.number
        ret

.header:
        ds      TapeHeader.size, 0

; Reads the data of the block that tape_find has just found.
;
; In:       HL = where to put it
;           BC = its length
; Out:      carry if it is damaged or cut short; otherwise HL = just after it
; Clobbers: A, BC, DE; 12 bytes of stack
tape_read:
        lxi     d, TAPE_SYNC
.next:  call    tape_byte
        rc
        mov     m, a
        inx     h
        add     e
        mov     e, a
        add     d
        mov     d, a
        dcx     b
        mov     a, b
        ora     c
        jnz     .next
        call    tape_byte
        xra     e
        mov     e, a
        call    tape_byte
        xra     d
        ora     e
        adi     0FFh
        ret

; Reads a byte. The next call must come within 1500 clocks.
;
; Out:      A = the byte; carry if none came within about twenty bits, or a fifth of a second of
;           silence
; Clobbers: flags
tape_byte:
        push    b
        push    h
        call    .model
        mov     a, l
        pop     h
        pop     b
        ret

.model: mvi     a, 0            ; Written by tape_find: 0 on model 1.
        ora     a
        jnz     .from_signal

; Model 1 has a decoder in hardware, and its monitor sets up the 8251 at every reset.
        mvi     h, 4
.poll:  in      PORT_TAPE_STATUS
        ani     TAPE_BYTE_READY
        jnz     .ready
        dcx     h
        ora     h
        jnz     .poll
        stc
        ret
.ready: in      PORT_TAPE_DATA
        mov     l, a
        ret

; The others see the bare signal. It has an edge in the middle of every bit, and another between
; equal bits. So in a row of stop bits, the first long pulse ends in the middle of a start bit, and
; the level after it is that of a 0 whichever way the recorder is wired.
.from_signal:
        in      PORT_TAPE_STATUS
        mov     c, a
        mvi     l, 40
.idle:  call    .pulse
        jnc     .started
        dcr     l
        jnz     .idle
        ret
.started:
        mov     h, c
        mvi     l, 80h          ; This bit drops out after eight have come in.
.bit:   call    .to_middle
        mov     a, c
        xra     h
        ral
        mov     a, l
        rar
        mov     l, a
        jnc     .bit
        call    .to_middle      ; The pulse into the first stop bit must not pass for a start.
        ora     a
        ret

.to_middle:
        call    .pulse
        rnc
; Waits for the level to differ from bit 7 of C, and puts it there. Carry: it came soon, or never.
.pulse: mvi     b, 0
.same:  in      PORT_TAPE_STATUS
        xra     c
        jm      .edge
        inr     b
        jnz     .same
.edge:  xra     c
        mov     c, a
        mov     a, b
        cpi     .LONG
        ret

        assert  TAPE_LEVEL == 80h
; Three quarters of a bit, less the time between two pulses.
.LONG   equ     (CLOCKS_PER_MS * 1000 / 1200 * 3 / 4 - 100) / clocks(.same, .edge)
