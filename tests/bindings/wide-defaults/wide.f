      FUNCTION TOTAL(N, X, BIG, FLAG, NARROW, WORD, F)
      DIMENSION X(N)
      LOGICAL FLAG
      INTEGER                                                           BIG
      REAL*4 NARROW
      CHARACTER*(*) WORD
      COMMON /SEEN/ K, LAST, Y
      BIG = BIG + N
      FLAG = .NOT. FLAG
      LAST = BIG
      Y = X(N)
      TOTAL = F(SUM(X)) + NARROW + LEN(WORD)
      END
