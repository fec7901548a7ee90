; The reader for a tape at the usual speed. A block is:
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

TAPE_IS_MANUAL  equ     1

        section lib.tape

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

tape_next:
        ifndef  TAPE_WITHOUT_MODEL_1
        lxi     h, ROM1
        mov     a, m
        sui     0C3h            ; Only monitor 1 starts with a JMP,
        jnz     .known
        inr     m               ; but other models may have RAM here.
        mov     a, m
        mvi     m, 0C3h
        sub     m
.known: sta     tape_byte.model + 1
        endif
        for     half, low(TAPE_SYNC), high(TAPE_SYNC)
        call    tape_byte
        cpi     half
        stc
        rnz
        endm
        lxi     h, tape_header
        lxi     b, TapeHeader.size
        jmp     tape_read

tape_header:
        ds      TapeHeader.size, 0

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

; GPMD85Emulator knows the monitor's byte reader by a PUSH B, and a RET so many bytes after it.
.TO_RETURN equ  2Fh
        if      exists(TAPE_WITHOUT_MODEL_1) && !exists(MONITOR_READ_BYTE)
        ds      3, 0
        assert  .return - tape_byte == .TO_RETURN
        endif

.model: ifndef  TAPE_WITHOUT_MODEL_1
        mvi     a, 0            ; Written by tape_next: 0 on model 1.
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
        endif

; The others see the bare signal. It has an edge in the middle of every bit, and another between
; equal bits. So in a row of stop bits, the first long pulse ends in the middle of a start bit, and
; the level after it is that of a 0 whichever way the recorder is wired.
.from_signal:
        if      exists(monitor_byte)
        call    monitor_byte
        rz
        endif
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
.return:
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
