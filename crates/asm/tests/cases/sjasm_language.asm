;;; statements
        device  zxspectrum48
start   ld a,1 : ld b,(2) // a comment  ; => 3E 01 06 02
next:   push af,bc : pop bc,af          ; => F5 C5 C1 F1
        ld      a,b,b,c                 ; => 78 41
        sub     a,b                     ; => 97 90
        add     b                       ; => 80
        jp      hl                      ; => E9
        ex      hl,de                   ; => EB
        ld      a,[hl]                  ; => 7E
        ld      /* one /* two */ */ hl,(start)
                                        ; => 2A 00 00
        ld      hl,+(next)              ; => 21 04 00
        .db     ':', "//"               ; => 3A 2F 2F
        .2 nop                          ; => 00 00
        opt     --syntax=a
        sub     a,b,,c                  ; => 90 91
;;; expressions
        dw      1+2&2, 2+1<<4, 1<<2*3, 2^3, 7%4, 7 mod 4, not 0, !1, ~0
                                        ; => 02 00 30 00 40 00 01 00 03 00 03 00 FF FF 00 00
                                        ; => FF FF
        dw      high 1234h+1, low(12ffh)+1, 1=1, -1<0, -1>>8, 3<?2, 3>?2, -1>>>28
                                        ; => 13 00 00 01 FF FF FF FF FF FF 02 00 03 00 0F 00
        db      $10, #10, 0x10, %101, 0b101, 101b, 17q, 0q17, 10d, 010, 1_0, 1'0
                                        ; => 10 10 10 05 05 05 0F 0F 0A 0A 0A 0A
        dw      $, $, 'AB', "AB"        ; => 2E 00 2E 00 42 41 42 41
        db      exist later, exist none ; => FF 00
later
;;; data
        db      'a\n', "a\n\d\e", 'it''s', "ab"Z, "ab"C, "a" .. "b"
                                        ; => 61 5C 6E 61 0A 7F 1B 69 74 27 73 61 62 00 61 E2
                                        ; => 61 62
        dc      "ab", 1, "c", 'd'       ; => 61 E2 01 E3 64
        dz      "a", 2                  ; => 61 02 00
        abyte   1 "a", 2, later         ; => 62 03 33
        abytez  1 "a"                   ; => 62 00
        abytec  1 "ab"                  ; => 62 E3
        dh      "0102", 0304            ; => 01 02 03 04
        dg      ..##..#. #------#       ; => 32 81
        d24     123456h                 ; => 56 34 12
        dword   1                       ; => 01 00 00 00
        align   4                       ; => 00 00
        block   2, 7                    ; => 07 07
later   ds      2                       ; => 00 00
;;; a value that is too large is cut
        db      256                     ; warning: does not fit ; => 00
;;; labels
main
.loop   jp      .loop                   ; => C3 00 00
1       jp      1b                      ; => C3 03 00
        jp      1f                      ; => C3 09 00
1:      dw      1_b, 2_f                ; => 09 00 0D 00
2
operand+1 ld    a,0                     ; => 3E 00
smart+*: ld     b,0                     ; => 06 00
        db      operand, smart, main.loop
                                        ; => 0E 10 00
        >inner: db inner                ; => 14
Inner   db      Inner                   ; => 15
!quiet
.after  db      Inner.after             ; => 16
;;; modules
value   equ     1
        module  one
value   equ     2
@outside db     value, @value, later    ; => 02 01 04
        module  two
value   equ     3
        db      value, one.value        ; => 03 02
        endmodule
later   equ     4
        endmodule
        db      one.two.value, outside  ; => 03 00
;;; macros
        macro   wait count
        ld      b,count
.again  dec     b
        jp      nz,.again
        endm
pair    macro   left?, right?
        db      left?, right?, value_left?
        endm
value_1 equ     9
main    wait    1                       ; => 06 01 05 C2 02 00
        wait    2                       ; => 06 02 05 C2 08 00
        pair    1, <2, 3>               ; => 01 02 03 09
        macro   nop
        @nop
        @nop
        endm
        nop                             ; => 00 00
;;; loops and conditionals
        dup 2 : db 1 : edup             ; => 01 01
        dup     2, i                    ; => 00 01
        db      i
        edup
n = 0
        while   n < 2                   ; => 00 01
        db      n
n = n + 1
        endw
        ifn     0
        db      3                       ; => 03
        endif
        if 0 : db 1 : elseif 1 : db 2 : else : db 3 : endif
                                        ; => 02
        ifused  wanted
wanted  db      4                       ; => 04
        endif
        ifused  unwanted
unwanted db     5
        endif
        db      wanted                  ; => 08
;;; defines
        define  SIZE 1+1
        define  LOAD ld a,SIZE
        define  FLAG
        db      SIZE*2, "SIZE"          ; => 03 53 49 5A 45
        LOAD                            ; => 3E 02
        dup     SIZE                    ; => 00 00
        nop
        edup
label   ifdef   label
        db      1
        endif
        ifdef   FLAG
        db      2                       ; => 02
        endif
        define+ SIZE 5
x_5     equ     6
        db      x_SIZE                  ; => 06
        undefine FLAG
        ifndef  FLAG
        db      3                       ; => 03
        endif
;;; structs
        struct  point
x       byte    1
y       word
        ends
        struct  line, 1
from    point
to      point   7, 8
spare   block   2, 9
        ends
        db      point, point.y, line.to.y, line
                                        ; => 03 01 05 09
edge    line    {2}, {, 3}              ; => 00 02 00 00 07 03 00 09 09
        point   {                       ; => 04 05 00
                4,
                5
        }
other   point = 100
        db      edge.to.x, other.y      ; => 08 65
;;; displaced code
        disp    100h
        dw      $                       ; => 00 01
        ent
        dw      $                       ; => 02 00
        assert  $ == 4, fine
;;; parameters are replaced in arguments too, and in the macros that a macro calls
        macro   pair first, second
        db      first, second
        endm
        macro   inner
        db      second
        endm
        macro   outer second
        inner
        endm
second  equ     9
        pair    second*2, 4             ; => 08 04
        outer   5                       ; => 05
        inner                           ; => 09
        pair    1, second               ; => 01 09
;;; arrays
        defarray steps 1, 2, <3, 4>
        defarray+ steps 0
        db      steps[#], steps[2], steps[steps[0]], steps[last]
                                        ; => 04 03 04 02 00
last    equ     3
;;; an index outside an array
        defarray steps 1, 2
        db      steps[2]                ; error: `steps` has 2 elements
;;; the counter of a loop is a variable
        dup     2, step
        db      step
step = step + 5
        db      step
        edup                            ; => 00 05 01 06
        db      step                    ; => 06
;;; predefined names
        macro   mark
        db      __COUNTER__, __LINE__
        endm
        mark                            ; => 00 02
        mark                            ; => 01 02
        ifdef   __SJASMPLUS__
        db      __PASS__                ; => 03
        endif
        include "inner.asm"             ; => 01
;;; file inner.asm
        db      __INCLUDE_LEVEL__
;;; other spellings
        jp      ns,1 : ret s            ; => F2 01 00 F8
        .(1+2) db 7                     ; => 07 07 07
;;; savebin takes a range of memory as it is by then
        device  noslot64k
        db      9
        org     20h
first   db      1, 2                    ; => 00 01 02 00
        savebin "a.bin", first-1, 4
        savehex "a.hex", first-1, 4
        org     20h
        db      9
;;; align leaves earlier bytes alone
        org     1
        db      1, 2                    ; => 01 02
        org     1
        align   2
;;; output takes the bytes up to outend
        db      9
        output  "a.bin"
        db      1                       ; => 01
        outend
        db      9
;;; an output file has no addresses
        output  "a.bin"
        db      1
        org     20h                     ; error: an `org` that jumps within an `output` file
        db      2
;;; there is one output file
        device  noslot64k
        db      1, 2
        savebin "a.bin", 0, 1
        savebin "b.bin", 1, 1           ; error: a second output file
;;; what is not supported is named
        dw      $$$                     ; error: `$$$`, the address outside `disp`, is not supported
        db      $$                      ; error: `$$`, the memory page
        db      {b 0}                   ; error: reading memory
        db      __DATE__                ; error: `__DATE__` is not supported
        djnz    $                       ; error: of the Z80
        ld      de,hl                   ; error: no `ld`
        lua                             ; error: `lua` is not supported
        opt     --reversepop            ; error: the option `--reversepop`
        page    1                       ; error: `page` is not supported
