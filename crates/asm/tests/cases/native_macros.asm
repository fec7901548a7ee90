;;; conditionals
        if      0
        prose that isn't code
        if      1
        else
        endif
        elseif  1
        db      1                       ; => 01
        elseif  none
        else
        db      2
        endif
        ifndef  later
        db      3                       ; => 03
        endif
later:
;;; conditions and sizes may depend on later values
        if      last > 2
        db      1                       ; => 01
        endif
        ds      COUNT, 7                ; => 07 07 07
last:
COUNT   equ     3
;;; values that never settle
        if      last == 0               ; error: has not settled after 32 passes
        nop
        endif
last:
;;; stray and missing ends
        endif                           ; error: no `if` is open
        endm                            ; error: no macro or loop is open
        if      1
        else
        else                            ; error: follows the last branch
        endif
        if      1                       ; error: has no `endif`
;;; parameters, defaults and fresh labels
        once
wait    macro   count, step = 1
.again: db      .again, count * step, .outer
        endm
main:
.outer: wait    2                       ; => 00 02 00
.again: wait    .again, 2               ; => 03 06 00
;;; glue
        once
entry   macro   name, record
to_{name}: db   "{name} name", record.x
        endm
p.x     equ     5
        entry   a, p                    ; => 61 20 6E 61 6D 65 05
        db      to_a                    ; => 00
;;; variable arguments
bytes   macro   first, rest...
        db      count(rest)
        for     value, first, rest
        db      value
        endm
        endm
        bytes   1, min(2, 3), ','       ; => 02 01 02 2C
tail    macro   rest...
        db      count(rest)
        endm
        tail                            ; => 00
;;; recursion and exitm
down    macro   n
        if      n == 0
        exitm
        endif
        db      n
        down    (n - 1)
        endm
        down    3                       ; => 03 02 01
;;; loops
        rept    2, row
        rept    2, column
.cell:  db      row * 16 + column, .cell
        endr
        endr                            ; => 00 00 01 02 10 04 11 06
n       =       1
        while   n < 5
        db      n                       ; => 01 02 04
n       =       n * 2
        endm
        for     pair, b, d
        push    pair                    ; => C5 D5
        endm
        rept    0
        bad
        endm
;;; a macro keeps the mnemonics of its definition
clear   macro
        xra     a
        endm
        mnemonics zilog
        clear                           ; => AF
        xor     a                       ; => AF
;;; errors name the calls, and do not repeat
load    macro   value
        mvi     a, value                ; error: [6: in the macro `load`, called here] [8: in the macro `twice`
        endm
twice   macro   value
        nop
        load    value
        endm
        twice   999
        load                            ; error: takes `value`, but was given 0
        load    1, 2                    ; error: but was given 2
        rept    50, i
        db      300 + i                 ; error: 300
        endm
;;; a macro without an end
open    macro                           ; error: has no `endm`
        nop
;;; a macro that calls itself for ever
again   macro
        again                           ; error: nest more than 256 deep
        again
        endm
        again
;;; too many repeats
        rept    4000000000              ; error: not in the range 0 to 1048576
        nop
        endm
