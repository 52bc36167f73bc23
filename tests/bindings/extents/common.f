      SUBROUTINE SETUP
      COMMON /DIMS/ SCALE, NX
      NX = 3
      END

      FUNCTION LAST(K)
      COMMON /DIMS/ S, N
      DIMENSION K(N)
      LAST = K(N)
      END

      FUNCTION COST(F, X)
      COMMON /DIMS/ S, N
      DIMENSION X(N)
      COST = F(X)
      END

      FUNCTION TRIAL(F)
      COMMON /DIMS/ S, N
      DIMENSION X(N)
      X = 2
      TRIAL = F(X)
      END
