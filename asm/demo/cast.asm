; Hands the walker and the falling slabs to the renderer. Each frame fills the slots anew, from the
; first on.
        once
        include "game/slots.asm"
        include "graphics/figure.inc"

; He walks along the middle of a floor that is seen askew: this far right of its front.
WALKER_SHIFT    equ     6

        section figures.poses
walker_poses:
        for     image, stand, walk1, walk2, walk3, walk4, walk5, walk6
        pose    image
        endm
POSES_END       equ     $ - walker_poses

; What walker_pose holds: the distance to one of those.
POSE_STAND      equ     0
POSE_STRIDE     equ     Pose.size

        section figures.cast

; In:       A = his pose
; Clobbers: all
cast_walker:
        mov     e, a
        mvi     d, 0
        lxi     h, walker_poses
        dad     d
        push    h

        lda     walker_row
        call    figure_row_end
        lda     walker_drop
        add     m
        sui     FIGURE_FOOT_LINES
        mov     c, a
        mov     b, d                    ; D is still 0.
        lda     walker_x
        adi     WALKER_SHIFT
        mov     e, a

        lxi     h, cast_slot
        inr     m
        assert  FACING_LEFT == 1 && FIGURE_MIRRORED == 80h
        lda     walker_facing           ; He is always the first, so his slot is 0.
        rrc
        pop     h
        jmp     figure_show

; What the mover calls for a slab. Those for which there is no slot fall unseen.
;
; In:       C, E = as for figure_show_slab
; Clobbers: all
slab_seen:
        lxi     h, cast_slot
        mov     a, m
        cpi     FIGURE_SLOTS
        rnc
        inr     m
        jmp     figure_show_slab
