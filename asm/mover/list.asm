; The list of moving objects.
;
; Each runs a "motion": a coroutine that tells the object's life from top to bottom. It ends a frame
; by calling mover_show, mover_store or mover_wait, and that call returns in the next frame. It ends
; for good by jumping to mover_finish or mover_stop.
;
; Whenever a motion starts or goes on, BC = its place, A = the state there, DE = its memo, and the
; top of the stack points to its Mover.resume. It must have pushed nothing when it ends a frame.
        once
        include "level/layout.inc"
        include "mover/tables.inc"

        struct  Mover
place:  ds      2
memo:   ds      2                       ; The state at the start, and a note from the starter.
resume: ds      2
        endstruct

        ifndef  MOVER_OBJECTS
MOVER_OBJECTS   equ     MOVER_OBJECTS_NEEDED
        endif
        assert  MOVER_OBJECTS >= MOVER_OBJECTS_NEEDED, "the levels need a greater MOVER_OBJECTS"

MOVER_SCENERY   equ     80h             ; As a note: it is undone when another room is entered.

        section mover.list
mover_list:
        ds      MOVER_OBJECTS * Mover.size

mover_end       equ     mover_next + 1  ; The low byte of the first unused entry,
                                        ; which is enough to know it by.
        assert  Mover.size == 6 && MOVER_OBJECTS <= MOVER_OBJECTS_LIMIT

; Gives the place BC the state A, which as a rule looks like the old one, and returns.
set_quietly macro
        if      MOVER_SHOWS_EVERY_STEP
        jmp     mover_draw
        else
        stax    b
        ret
        endif
        endm

        section mover.reset

; Stops everything where it is. Call it whenever a level has been unpacked.
mover_reset:
        mvi     a, low(mover_list)
        sta     mover_end
        ret

        section mover.step

; Moves every object on by one frame.
mover_step:
        lxi     h, mover_list
        jmp     mover_next

; Ends a motion's frame with the new state A, which looks different if carry is set.
mover_show_if:
        jc      mover_show
        ; Falls through.

; Ends a motion's frame with the new state A, which as a rule looks like the old one. If a tile set
; tells such states apart, it is drawn all the same.
mover_store:
        if      MOVER_SHOWS_EVERY_STEP
        jmp     mover_show
        endif
        stax    b
        ; Falls through.

; Ends a motion's frame.
mover_wait:
        pop     d
        pop     h
        mov     m, e
        inx     h
        mov     m, d
        inx     h
        ; Falls through.

; Runs the entry at HL and all after it.
mover_next:
        mvi     a, low(mover_list)      ; This is mover_end.
.test:  cmp     l                       ; mover_hasten changes this.
        rz
.run:   mov     c, m
        inx     h
        mov     b, m
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        push    h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ldax    b
        pchl

; Ends a motion's frame with the new state A, and has it drawn.
mover_show:
        lxi     h, mover_wait
        push    h
        ; Falls through.

; Gives the place BC the state A, by way of the renderer.
mover_draw:
        call    mover_cell
        jmp     background_set_state

; Ends a motion with the last state A, and has it drawn.
mover_finish:
        call    mover_draw
        ; Falls through.

; Ends a motion.
mover_stop:
        pop     h
        inx     h
        inx     h
        call    mover_remove
        jmp     mover_next

; Removes an entry. The others keep their order, and so do the random bytes that they draw.
;
; In:       HL = just past the entry
; Out:      HL = the entry
; Clobbers: A, B, DE, flags
mover_remove:
        xchg
        lxi     h, -Mover.size
        dad     d
        push    h
.entry: lda     mover_end               ; Entry by entry, as the list may be longer than a page.
        cmp     e
        jz      .last
        mvi     b, Mover.size
.byte:  ldax    d
        mov     m, a
        inx     d
        inx     h
        dcr     b
        jnz     .byte
        jmp     .entry
.last:  mov     a, l
        sta     mover_end
        pop     h
        ret

        section mover.start

; Starts a motion, unless its object is moving already.
;
; In:       BC = the place, HL = the motion, D = a note for it
; Out:      carry if it has started
; Clobbers: A, DE, HL
mover_start_idle:
        push    h
        call    mover_find
        jnc     mover_start.append
.refuse:
        pop     h
        ora     a
        ret

; Starts a motion, which ends any other of the same object. Does nothing if the list is full.
;
; In:       BC = the place, HL = the motion
; Out:      carry if it has started
; Clobbers: A, DE, HL
mover_start:
        mvi     d, 0
.noted: push    h                       ; With the note D.
        call    mover_find
        jc      .write
.append:
        cpi     low(mover_list + MOVER_OBJECTS * Mover.size)
        jz      mover_start_idle.refuse
        adi     Mover.size
        sta     mover_end
.write: ldax    b
        mov     e, a
        call    mover_write
        pop     d
        mov     m, e
        inx     h
        mov     m, d
        stc
        ret

; In:       BC = a place
; Out:      carry and HL = its entry; or no carry, HL = the first unused entry and A = L
; Clobbers: A, E
mover_find:
        lxi     h, mover_list
.entry: lda     mover_end
        cmp     l
        rz
        mov     a, m
        inx     h
        xra     c
        mov     e, a
        mov     a, m
        dcx     h
        xra     b
        ora     e
        stc
        rz
        rept    Mover.size
        inx     h
        endm
        jmp     .entry

; In:       HL = an entry, BC = its place, DE = its memo
; Out:      HL = its Mover.resume
mover_write:
        mov     m, c
        inx     h
        mov     m, b
        inx     h
        mov     m, e
        inx     h
        mov     m, d
        inx     h
        ret
