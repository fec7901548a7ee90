;;; Intel instructions in any case
start:  MOV     A,b                     ; => 78
        mvi     m, -1                   ; => 36 FF
        lxi     sp, later               ; => 31 0B 00
        push    psw                     ; => F5
        rst     7                       ; => FF
        jp      start                   ; => F2 00 00
later:  mvi     a, (1 + 2)              ; => 3E 03
;;; Zilog instructions
        mnemonics zilog
        ld      a, (1 + 2)              ; => 3A 03 00
        ld      a, (1) + (2)            ; => 3E 03
        ld      (hl), 5                 ; => 36 05
        ld      a, [de]                 ; => 1A
        jp      nz, p                   ; => C2 09 00
p       equ     9
        jp      p                       ; => C3 09 00
        jp      (hl)                    ; => E9
        ret     c                       ; => D8
        sub     a, b                    ; => 90
        add     b                       ; => 80
        and     (1 | 2)                 ; => E6 03
        out     (5), a                  ; => D3 05
        rst     8                       ; => CF
;;; instructions that the 8080 lacks
        mnemonics zilog
        jr      $                       ; error: of the Z80
        ld      a, (ix + 1)             ; error: register of the Z80
        ld      de, (1234h)             ; error: no `ld` with these operands
        ld      b, (1234h)              ; error: no `ld` with these operands
        sbc     hl, de                  ; error: no `sbc`
        rst     1                       ; error: takes an address
        mvi     a, 1                    ; error: Intel's mnemonics
;;; every bad statement gets one error
        mov     m, m                    ; error: not `m` twice
        lxi     a, 1                    ; error: it takes `b`, `d`, `h`, `sp`
        mvi     q, 1                    ; error: found `q`
        mvi     a                       ; error: expected `,`
        mvi     a, 256                  ; error: 256 (100h) does not fit in a byte: -128 to 255
        mvi     a, far                  ; error: 300 (12Ch) does not fit
        nop     1                       ; error: the end of the statement
        rst     8                       ; error: not in the range 0 to 7
        shdl    far                     ; error: did you mean `shld`
        ld      a, b                    ; error: mnemonics zilog
        cpu     8080                    ; error: `--dialect as`
        rim                             ; error: of the 8085
        jmp     fra                     ; error: did you mean `far`
        jmp     FAR                     ; error: Letter case matters
loop    nop                             ; error: a label needs a colon
far     equ     300
;;; undocumented opcodes on request
        undocumented
        nop08                           ; => 08
        jmpcb   1234h                   ; => CB 34 12
        retd9                           ; => D9
;;; undocumented opcodes without the request
        nop08                           ; error: no instruction
;;; any word can be a label
out:    jmp     out                     ; => C3 00 00
error:  dw      error, low, count       ; => 03 00 05 00 06 00
low     equ     5
count   equ     low + 1
lda     equ     7
a: b:   db      lda, a, b               ; => 07 09 09
;;; local and anonymous labels
one:    db      .x, two.x               ; => 02 03
.x:     db      .x                      ; => 02
two:
.x:     db      one.x                   ; => 02
@@:     db      @b, @f, @ff             ; => 04 07 09
@@:     db      @b, @bb                 ; => 07 04
@@:
;;; a missing anonymous label
        jmp     @f                      ; error: no such anonymous label
;;; a name defined twice
one:
one:                                    ; error: `one` is defined twice;  [1: it was first
two     equ     1
two     =       2                       ; error: defined twice
;;; constants refer forward, and variables change
first   equ     second + 1
second  equ     last
n       =       1
        db      n, first                ; => 01 04
n       set     n + first
        db      n                       ; => 05
last:
;;; a constant that needs itself
one     equ     two
two     equ     one + 1                 ; error: in terms of itself
        db      one
;;; uses of a broken constant are not errors
one     equ     1 +                     ; error: expected a value
        db      one
        if      one == 0
        error   "follows from the first"
        endif
;;; an undefined name is reported once
        db      nothing                 ; error: [2: it is also used here]
        dw      nothing
;;; scopes
size    equ     1
        scope   outer
        db      size, inner.size, wide  ; => 02 03 09
        scope   inner
size    equ     3
        db      size, later             ; => 03 04
        endscope
size    equ     2
later   equ     4
        endscope
wide    equ     9
        db      size, outer.inner.size  ; => 01 03
;;; a scope left open
        scope   outer                   ; error: never closed
;;; data
        once
        db      "a\n\x41", 'b\n', 'it''s', ""   ; => 61 0A 41 62 5C 6E 69 74 27 73
        dw      1, -1, 'A'              ; => 01 00 FF FF 41 00
        dd      12345678h               ; => 78 56 34 12
        dz      "a", 1                  ; => 61 01 00
        dc      "ab"                    ; => 61 E2
        ds      2, 7                    ; => 07 07
        ds      1                       ; => 00
        align   8, 9                    ; => 09 09 09 09
        db      ";"                     ; => 3B
;;; reserved space at the ends of a block is not in the image
        ds      2
        db      1                       ; => 01
        ds      2
;;; bad data
        once
        db      "open                   ; error: does not end on its line
        db      "\q"                    ; error: no such escape
        dw      'AB'                    ; error: disagree on their order
        dw      $, $                    ; error: after the first item
        db      12x                     ; error: `12x` is not a number
        ds      -1                      ; error: not in the range
        db      1,                      ; error: expected a value
;;; character sets
        charset 'A', 'Z', 1
        charset ' ', 0
        charset "čř", 200
        db      "AB č", 'ř', strlen("ač")   ; => 01 02 00 C8 C9 02
        charset
        db      "A"                     ; => 41
;;; a letter that the character set lacks
        dialect native
        charset "ďť", 1
        db      "loď", "\x9E\xC5\xBE"
        db      "kůň"                   ; error: the character set has no `ů`
        mvi     a, 'ň'                  ; error: the character set has no `ň`
        print   "kůň"                   ; info: kůň
;;; lines that a foreign source may have do not end the caution
        mnemonics zilog
        undocumented
        ld      a, 1 == 2 ? 3 : 4
        ld      h, high 1234h + 1       ; error: how far `high` and `low` reach
;;; exists looks ahead
        db      defined(hook), exists(hook), exists(none) ; => 00 01 00
        if      exists(hook)
        call    hook                    ; => CD 06 00
        endif
hook:   ret                             ; => C9
;;; an end in an included file may not cut off the rest
        include "part.asm"              ; error: cuts off the text that follows
        ret
;;; file part.asm
        end
;;; an old program that is included ends only itself
        include "old.asm"               ; => 00
        ret                             ; => C9
;;; file old.asm
        dialect dri
        nop
        end
        no code
;;; strings as constants
        mvi     a, LETTER               ; => 3E 61
LETTER  equ     'a'
NAME    equ     "ab"
        db      NAME, strlen(NAME)      ; => 61 62 02
        if      NAME == "ab"
        db      1                       ; => 01
        endif
;;; enums and structs
        enum    ZERO, ONE, FIVE = 5
        nextenum SIX
        struct  Point
x:      db      1
y:      dw
        endstruct
        struct  Line
from:   Point
to:     Point   7, 8
spare:  ds      2
        endstruct
        db      ONE, SIX, Point.y, Line.to.y, Line.size     ; => 01 06 01 04 08
edge:   Line    , 3                     ; => 01 03 00 07 08 00 00 00
        db      edge.to.x               ; => 08
;;; phase
        db      $                       ; => 00
        phase   80h
inside: db      inside                  ; => 80
        dephase
        db      $                       ; => 02
;;; end stops the reading
        db      1                       ; => 01
        end
this is not read
;;; messages
        print   "size ", last           ; info: size 16 (10h)
        warning "old"                   ; warning: old
        assert  last == 16
        ds      16
last:
;;; failed assertions
        assert  last == 3, "it is ", last   ; error: it is 1; the left side is 1, the right side 3
        nop
last:
;;; includes
        include "Sub\A.INC"
        include "sub/a.inc"
        incbin  "sub/data", 1, 2
;;; file sub/a.inc
        once
        include "../b.inc"
;;; file b.inc
        db      1                       ; => 01
;;; file sub/data
abcd                                    ; => 62 63
;;; a missing include ends the run
        include "none.inc"              ; error: cannot find `none.inc`
        db      from_there
;;; an error in an include names the chain
        include "a.inc"
;;; file a.inc
        nop
        bad                             ; error: [1: in the file included here]
;;; a file that includes itself
        include "main.asm"              ; error: nest more than 256 deep
;;; what the program has in quotes
        section main, at 0
        ret                     ; => C9
        db      quoted("č"), quoted("ž"), quoted("x"), quoted("y") ; => 01 00 01 00
        db      quoted(100h, 17Fh), quoted(180h, 10FFFFh) ; => 01 00
        db      quoted(2Ah), strwidth("a\nkůň"), strlines("a\nkůň"), strlen("kůň") ; => 01 03 02 05
        db      "čx"            ; => C4 8D 78
        section dropped
unused: db      "žy"
        mvi     a, '*'
        ret
