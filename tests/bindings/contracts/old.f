C     ONE EULER STEP. JAC IS CALLED ONLY IF MF IS 1.
      SUBROUTINE STEP(F, NEQ, Y, T, H, WORK, LWORK, JAC, MF, ISTATE)
      EXTERNAL F, JAC
      INTEGER NEQ(*)
      DOUBLE PRECISION Y(*), T, H, WORK(LWORK)
      IF (ISTATE .NE. 1 .OR. LWORK .LT. NEQ(1) + 2) RETURN
      IF (MF .EQ. 1) CALL JAC(Y, WORK(2))
      CALL F(NEQ, T, Y, WORK(3))
      DO 10 I = 1, NEQ(1)
         Y(I) = Y(I) + H*WORK(I + 2)
   10 CONTINUE
      T = T + H
      ISTATE = 2
      END

      DOUBLE PRECISION FUNCTION PEAK(G, N, X)
      DOUBLE PRECISION G, X(N)
      EXTERNAL G
      PEAK = G(X(1))
      DO 10 I = 2, N
         PEAK = MAX(PEAK, G(X(I)))
   10 CONTINUE
      END

C     USES X AS SCRATCH.
      SUBROUTINE SQUARE(N, X, Y)
      REAL X(*), Y(*)
Cf2py intent(in) y
      DO 10 I = 1, N
         X(I) = X(I)**2
         Y(I) = X(I)
   10 CONTINUE
      END
