; Weight on a cell, and plates with their links.
        once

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
        jmp     mover_start

plate_press:
        sui     PLATE_DOWN              ; If it was up, this sets the bit and carry.
        jc      .down
        ldax    b
.down:  call    mover_show_if
        call    mover_wait
        call    mover_wait
        xri     PLATE_DOWN
        jmp     mover_finish

        section mover.weigh

; A corpse lies on a cell: a plate there works for the last time and stays down.
;
; In:       B = room, C = cell
mover_weigh:
        push    b
        call    mover_locate
        push    psw
        lxi     d, gate_jam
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
.chain: assert  LINK_SIZE == 2 && PLATE_DOWN == 80h
        ldax    b
        add     a
        adi     low(level + LEVEL_LINKS)
        mov     l, a
        mvi     h, high(level + LEVEL_LINKS)
.link:  mov     b, m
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
