; Weight on a cell, and plates with their links.
        once

; A plate's timer is in the bits of its first link that the room leaves free. It runs down to 1.
PLATE_TICK      equ     LEVEL_MAX_ROOMS + 1
PLATE_PRESSED   equ     5 * PLATE_TICK

        section mover.tread

; Somebody stands on a cell: a plate goes down, spikes spring, a loose floor gives way. Call it in
; every frame, before mover_step, for as long as he does.
;
; In:       B = room, C = cell
mover_tread:
        call    mover_locate
        cpi     KIND_SPIKES
        jz      spikes_trigger
        cpi     KIND_LOOSE
        jz      loose_trigger
        push    b
        lxi     d, gate_open
        call    plate_work
        pop     b
        rnz
        lxi     h, plate_press
        if      MOVER_IN_PLAY           ; It steps before he treads, so this would show late.
        call    mover_start
        ldax    b
        sui     PLATE_DOWN
        rnc
        jmp     mover_draw
        else
        jmp     mover_start
        endif

plate_press:
        call    plate_link
        mov     a, m
        sui     PLATE_TICK
        mov     m, a
        cpi     2 * PLATE_TICK
        ldax    b
        jc      .up
        sui     PLATE_DOWN              ; If it was up, this sets the bit and carry.
        jc      .down
        ldax    b
.down:  call    mover_show_if
        jmp     plate_press
.up:    ani     PLATE_DOWN - 1
        in_play call hear_click
        jmp     mover_finish

        section mover.weigh

; A corpse lies on a cell: a plate there works for the last time and stays down.
;
; In:       B = room, C = cell
mover_weigh:
        push    b
        call    mover_locate
        push    psw
        if      MOVER_IN_PLAY           ; In the original, an opener then works the level's first link.
        cpi     KIND_OPENER
        jnz     .work
        mvi     m, 0
        endif
.work:  lxi     d, gate_jam
        call    plate_work
        pop     d                       ; D = the kind.
        pop     b
        rnz
        mov     a, d
        cpi     KIND_CLOSER
        mvi     e, KIND_STUCK_PLATE
        jz      .put
        mvi     e, KIND_FLOOR
.put:   xra     a
        jmp     mover_put

        section mover.links

; Works the gates and exits of a plate.
;
; In:       BC = a place, A = its kind
;           DE = what to do to a gate if it is an opener: gate_open or gate_jam
; Out:      Z if it is a plate
; Clobbers: all
plate_work:
        cpi     KIND_OPENER
        jz      .chain
        cpi     KIND_CLOSER
        rnz
        lxi     d, gate_close
.chain: call    plate_link
        mov     a, m
        if      MOVER_IN_PLAY
        cpi     2 * PLATE_TICK
        cc      hear_click
        cc      make_noise
        mov     a, m
        endif
        ani     LEVEL_MAX_ROOMS
        ori     PLATE_PRESSED
        mov     m, a
.link:  mov     a, m
        ani     LEVEL_MAX_ROOMS
        mov     b, a
        inx     h
        mov     a, m
        ani     LINK_LAST - 1
        mov     c, a
        push    h
        push    d
        mov     a, b
        ora     a                       ; Room 0: the plate works nothing.
        cnz     .target
        pop     d
        pop     h
        mov     a, m
        inx     h
        cma
        ani     LINK_LAST
        jnz     .link
        ret

.target:
        call    mover_locate
        cpi     KIND_EXIT_LEFT
        jz      exit_open
        cpi     KIND_GATE
        rnz
        ldax    b
        xchg
        pchl

; In:       BC = a plate's place
; Out:      HL = its first link
; Clobbers: A, flags
plate_link:
        assert  LINK_SIZE == 2 && PLATE_DOWN == 80h
        ldax    b
        add     a
        adi     low(level + LEVEL_LINKS)
        mov     l, a
        mvi     h, high(level + LEVEL_LINKS)
        ret
