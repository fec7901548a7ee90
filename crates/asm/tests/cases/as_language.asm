;;; labels stand in the first column or before a colon
        cpu     8080
        title   "it's a test"
        page    0
start   nop                             ; => 00
  inner: jmp    START                   ; => C3 00 00
out     out     5                       ; => D3 05
nop
value:  equ     3
other   =       4
count   set     1
count   :=      count+1
door    port    7
        db      nop, value, other, count, door, inner
                                        ; => 06 03 04 02 07 01
        ldax    h                       ; => 7E
        stax    h                       ; => 77
;;; precedence
        dw      1+2&2, 2+1<<4, 2*3&1, 1<<2*3, 2^3, 6!3, 7#4, 1|2+4
                                        ; => 03 00 12 00 02 00 0C 00 08 00 05 00 03 00 07 00
        dw      ~0, ~~5, 1=1, -1<0, -1>>8, -6/2, 1<>2, 1&&0, 1||0, 1!!1, 3><4
                                        ; => FF FF 00 00 01 00 01 00 00 00 FD FF 01 00 00 00
                                        ; => 01 00 00 00 0C 00
        dw      $, $                    ; => 26 00 26 00
;;; numbers
        db      10, 0ah, 1010b, 12q, 12o, 010
                                        ; => 0A 0A 0A 0A 0A 0A
        relaxed on
        db      $10, 0x10, %101, 0b101, 010, @17, 010h, x'1f', h'1f', b'11', o'17', 09
                                        ; => 10 10 05 05 08 0F 10 1F 1F 03 0F 09
        relaxed off
        radix   16
        db      10, 1b, 1d              ; => 10 1B 1D
        radix   10
;;; strings
        db      'a\n', "a\t\65\x41\101\0101\h\i\\\"\e"
                                        ; => 61 0A 61 09 41 41 65 41 27 22 5C 22 1B
        dw      'AB', "AB", 'A', 'ABC'  ; => 42 41 41 00 42 00 41 00 41 00 42 00 43 00
        lxi     h, 'AB'                 ; => 21 42 41
        mvi     a, "A"+1                ; => 3E 42
name    equ     "abc"
        db      name, name+"d", strlen(name), substr(name,1,1), upstring(name)
                                        ; => 61 62 63 61 62 63 64 03 62 41 42 43
        db      charfromstr(name,2), strstr(name,"c"), val("1+2"), "\{255}"
                                        ; => 63 02 03 46 46
        db      name="abc", name<>"abd", toupper(97)
                                        ; => 01 01 41
;;; a character may be used before its definition
        mvi     a, letter               ; => 3E 61
letter  equ     'a'
;;; data
        db      3 dup (1, 2), 2 dup 5, 2 dup (2 dup (7))
                                        ; => 01 02 01 02 01 02 05 05 07 07 07 07
        db      ?                       ; => 00
        dw      2 dup (?)               ; => 00 00 00 00
        dd      1                       ; => 01 00 00 00
        ds      1                       ; => 00
        align   8                       ; => 00 00
        align   16, 0ffh                ; => FF FF FF FF FF FF FF FF
        db      1                       ; => 01 00 00
        rorg    2
        db      2                       ; => 02
;;; a comment that ends in a backslash swallows the next line
        db      1       ; note \
        db      2                       ; => 01
        db      3, \
                4                       ; => 03 04
;;; a later org overwrites
        org     0
        db      1, 2, 3                 ; => 01
        org     1
        db      9                       ; => 09 03
;;; temporary labels
first:
.x:     db      .x                      ; => 00
$$y:    db      $$y                     ; => 01
second:
.x:     db      .x, first.x             ; => 02 00
$$y:    db      $$y                     ; => 04
-       nop                             ; => 00
-       jmp     --                      ; => C3 05 00
        jmp     +                       ; => C3 0C 00
/       jmp     ++                      ; => C3 12 00
+       jmp     -                       ; => C3 0C 00
+       nop                             ; => 00
;;; labels are local to a macro
wait    macro
again:  dcr     a
        jnz     again
$$tag:  db      $-$$tag
        endm
again:  wait                            ; => 3D C2 00 00 00
        wait                            ; => 3D C2 05 00 00
        jmp     again                   ; => C3 00 00
mark    macro   {GLOBALSYMBOLS}
shared: nop
        endm
        mark                            ; => 00
        jmp     shared                  ; => C3 0D 00
;;; parameters
make    macro   name, size=2
v_name  equ     size
        db      "NAME name", ARGCOUNT
        endm
        make    one, 3                  ; => 4F 4E 45 20 4F 4E 45 02
        db      v_one                   ; => 03
pair    macro   left, right=7
        db      left, right
        endm
        pair    right=1, left=2         ; => 02 01
        pair    3                       ; => 03 07
named   macro   {INTLABEL}
__LABEL___x equ 5
        endm
top     named
        db      top_x                   ; => 05
;;; shift
list    macro   item
        if      "ITEM"<>""
        db      item
        shift
        list    ALLARGS
        endif
        endm
        list    1, 2, 3                 ; => 01 02 03
;;; loops
        irp     pair, b, d              ; => C5 D5
        push    pair
        endm
        irpc    letter, "ab"            ; => 61 62
        db      'LETTER'
        endm
n       set     0
        while   n<2                     ; => 04 05
here:   db      here
n       set     n+1
        endm
        rept    3                       ; => 07
        db      7
        exitm
        endm
;;; conditionals
        switch  2
        case    1
        db      1
        case    2, 3
        db      2                       ; => 02
        elsecase
        db      3
        endcase
        if      0
        elseif  0
        elseif
        db      4                       ; => 04
        endif
        ifdef   later
        db      5
        endif
        ifb
        db      6                       ; => 06
        endif
known   equ     1
        ifnused known
        db      known                   ; => 01
        endif
        ifused  known
        db      TRUE, defined(known)    ; => 01 01
        endif
        ifnexist "none.inc"
        db      8                       ; => 08
        endif
later:
;;; sections are scopes
size    equ     1
        section outer
        public  entry
        global  table
size    equ     2
entry:  db      size, size[]            ; => 02 01
        section inner
size    equ     3
        db      size, size[outer], size[parent]
                                        ; => 03 02 02
        endsection
table:  db      0                       ; => 00
        endsection outer
        db      entry, outer_table      ; => 00 05
;;; structs, enums and functions
point   struct
x       db      ?
y       dw      ?
rest    db      3 dup (?)
point   endstruct
both    union
one     db      ?
two     dw      ?
both    endunion
        db      point_y, point_len, both_two, both_len
                                        ; => 01 06 00 02
here    point                           ; => 00 00 00 00 00 00
        db      here_y                  ; => 05
        enum    zero, five=5
        nextenum six
high    function x, (x>>8)&255
sum     function a, b, a+b
        db      six, high(1234h), sum(1, 2)*2
                                        ; => 06 12 06
;;; character sets, phases and stacks
        charset 'a', 'z', 1
        charset 'A', "XY"
        db      "abAB", 'c'+1           ; => 01 02 58 59 04
        charset
        phase   100h
        dw      $                       ; => 00 01 00 00 00 00 00 00 00 00 00
        org     10h
        dw      $                       ; => 0B 01
        dephase
n       set     1
        pushv   , n
n       set     2
        popv    , n
        db      n                       ; => 01
;;; Zilog's mnemonics beside Intel's
        z80syntax on
        ld      a, (hl)                 ; => 7E
        mov     a, m                    ; => 7E
        add     a, b                    ; => 80
        add     m                       ; => 86
        jp      1234h                   ; => F2 34 12
        jp      nz, 1234h               ; => C2 34 12
        cp      b                       ; => B8
        push    af                      ; => F5
        push    psw                     ; => F5
        rst     1                       ; => CF
        rst     10h                     ; => D7
        z80syntax exclusive
        jp      1234h                   ; => C3 34 12
        cp      12h                     ; => FE 12
;;; an include without quotes or extension
        include part                    ; => 01
;;; file part.inc
        db      1
;;; a string plus a number is a string
        db      "END"+80h, 1+'AB'+1, ("AB")+later
                                        ; => 45 4E C4 41 44 41 45
        dw      'A'+200h, 'A'+1, ("AB") ; => 02 00 41 00 42 00 41 00 42 00
        lxi     h, "AB"+1               ; => 21 43 41
        lxi     h, 'q'-'a'+'A'          ; => 21 51 00
word    equ     "GO"+80h
        db      word                    ; => 47 CF
later   equ     3
;;; code pages
        codepage digits
        charset '0', '9', 0
        codepage both
        charset 'A', 10
        db      "1A"                    ; => 01 0A
        codepage fresh, standard
        db      "1A"                    ; => 31 41
        codepage digits
        save
        codepage standard
        db      "1A"                    ; => 31 41
        restore
        db      "1A"                    ; => 01 41
;;; with a forward reference, a macro hides an instruction above its definition too
        jmp     done                    ; => C3 03 00
done:   hlt                             ; => F3 76
hlt     macro
        di
        !hlt
        endm
        hlt                             ; => F3 76
;;; without one, it does not
        hlt                             ; => 76
hlt     macro
        di
        !hlt
        endm
        hlt                             ; => F3 76
;;; a macro belongs to its section
        section part
nop     macro
        db      1
        endm
shared  macro   {PUBLIC}
        db      2
        endm
        nop                             ; => 01
        endsection
        nop                             ; => 00
        shared                          ; => 02
;;; save keeps the processor, but not the radix or the syntax
        save
        cpu     z80
        dw      MOMCPU                  ; => 80 00
        radix   16
        z80syntax exclusive
        restore
        dw      MOMCPU, 10              ; => 80 80 10 00
        jp      1                       ; => C3 01 00
;;; the original's own symbols count as defined, and a source may still take their names
        ifdef   MOMCPUNAME
        jmp     time                    ; => C3 03 00
        endif
time:
;;; names that differ in case only get a hint
Beep:   ret
BEEP    equ     1                       ; error: --case-sensitive
;;; what is not supported is named
        irpn    2, a, b, 1, 2           ; error: `irpn` is not supported
row{n}: nop                             ; error: building a name with `{...}`
        dw      MOMLINE                 ; error: the symbol `MOMLINE` is not supported
        db      sin(1)                  ; error: the function `sin`
        db      1.5                     ; error: a fraction
        db      "A"+1+"B"               ; error: joining a string to a sum
        cpu     6502                    ; error: `6502` is not supported
        segment data                    ; error: `data` is not supported
