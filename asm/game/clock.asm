; The time that is left, and the messages that go away by themselves.
        once

MINUTES         equ     CLOCK_LIMIT / MINUTE_TICKS
SECOND_TICKS    equ     MINUTE_TICKS / 60
NOTICE_TICKS    equ     20
NOTICE_MINUTES  equ     5               ; It is told at each multiple of this, and then each minute.

        section game.clock

notice_ticks:
        db      0                       ; Until the message goes.
clock_is_off:
        db      0                       ; It was stopped in an earlier level, and counts no more.

; Out:      carry if the game is lost on time
; Clobbers: A, DE, HL
clock_has_run_out:
        is_zero clock_is_off
        rnz
        lacks   plan.flags, PLAN_LAST_STAND
        jz      .compare
        is_zero me.alive
        rnz
.compare:
        lhld    clock
        lxi     d, 10000h - CLOCK_LIMIT
        dad     d
        ret

; Takes an old message away, and tells the time when that is due or asked for.
clock_attend:
        lxi     h, notice_ticks
        call    count_down
        dcr     a
        lxi     d, no_message
        cz      prompt
        lacks   input.given, INPUT_TIME
        jnz     clock_tell
        lhld    clock
        lxi     d, 0
.minus_due equ  $ - 2
        dad     d
        rnc
        call    time_left
        mov     b, a
        cpi     NOTICE_MINUTES
        jc      tell_time
        mov     a, e
        cpi     low(seconds_left)
        mov     a, b
        jz      tell_time
.multiple:
        sui     NOTICE_MINUTES
        rc
        jnz     .multiple
        ; Falls through.

clock_tell:
        call    time_left
        ; Falls through.

; In:       A, DE = as from time_left
tell_time:
        ora     a
        rz
        call    two_digits
        xchg
        push    h
        inx     h
        inx     h
        mov     m, e
        inx     h
        mov     m, d
        pop     d
        is_zero clock_is_off
        rnz
        put     notice_ticks, NOTICE_TICKS
        jmp     prompt

; Works out the time that is left, and when that will next change.
;
; Out:      A = the minutes, or in the last minute the seconds; DE = the message for that
; Clobbers: BC, HL, flags
time_left:
        lxi     h, 0
        lxi     b, -MINUTE_TICKS
        mvi     a, MINUTES
        call    .count
        lxi     d, minutes_left
        cpi     2
        rnc
        lxi     h, 10000h - (MINUTES * MINUTE_TICKS - 60 * SECOND_TICKS)
        lxi     b, -SECOND_TICKS
        mvi     a, 60
        call    .count
        lxi     d, seconds_left
        ret

.count: dad     b                       ; Counts A down for each period of -BC ticks from -HL on.
        shld    clock_attend.minus_due
        xchg
        lhld    clock
        dad     d
        xchg
        rnc
        dcr     a
        jnz     .count
        ret

minutes_left:
        dz      ": 00 minutes left"
seconds_left:
        db      ": 00 seconds left"
no_message:
        db      0
