      SUBROUTINE SIGNUM(X, *, TWICE, *)
      TWICE = 2*X
      IF (X) 10, 20, 30
   10 RETURN 1
   20 RETURN
   30 RETURN 2
      END

      CHARACTER*(*) FUNCTION STARS(N)
      STARS = ' '
      DO 10 I = 1, MIN(N, LEN(STARS))
   10 STARS(I:I) = '*'
      END

      SUBROUTINE PACKED(WORD)
      INTEGER WORD, TEXT
      DATA TEXT /4HA, !/
      WORD = TEXT
      END

C     ITS CALLS DISAGREE WITH THE DEFINITION, AS OLD CODE DOES.
      SUBROUTINE CARVE(WORK)
      DIMENSION WORK(4)
      CALL FILL(WORK(3), 2)
      END

      SUBROUTINE FILL(K, N)
      DIMENSION K(*)
      DO 10 I = 1, N
   10 K(I) = 0
      END

      FUNCTION ERF(X)
      ERF = X + 1
      END

      SUBROUTINE PUT(X)
      SAVE KEPT
      REAL KEPT
      KEPT = X
      RETURN
      ENTRY GET(X)
      X = KEPT
      END

      SUBROUTINE STEP(RATE, N, Y)
      EXTERNAL RATE
      DOUBLE PRECISION Y(N)
      CALL EULER(RATE, N, Y)
      END

      SUBROUTINE EULER(F, N, Y)
      DOUBLE PRECISION Y(N), SLOPE(N)
      CALL F(N, 0.5D0, Y, SLOPE)
      DO 10 I = 1, N
   10 Y(I) = Y(I) + SLOPE(I)
      END

      FUNCTION SOLVE(G, X)
      SOLVE = G(X)
      END

      SUBROUTINE VAGUE(F, Y)
      EXTERNAL F
      DIMENSION Y(*)
      CALL F(Y(1))
      END

*> \param[in] N
*> \param[in,out] X
*>    X is REAL array, dimension (2*N)
*> \param[out] TOTAL
*> \param[out] M
*> \param[out] FOUND
*>    FOUND is INTEGER array, dimension (N-M)
      SUBROUTINE DRAIN(N, X, TOTAL, M, FOUND)
      REAL X(*)
      INTEGER FOUND(*)
      M = N - 1
      FOUND(1) = 1
      TOTAL = 0
      DO 10 I = 1, 2*N
         TOTAL = TOTAL + X(I)
   10 X(I) = 0
      END

      SUBROUTINE TELL(SAY, NAME)
      CHARACTER*(*) NAME
      CALL SAY('HELLO', 1)
      CALL SAY('HELLO', LEN(NAME))
      END

      SUBROUTINE CHAT(SAY, NAME)
      CHARACTER*(*) NAME
      CALL SAY('HI')
      CALL SAY('DEAR ' // NAME)
      END
