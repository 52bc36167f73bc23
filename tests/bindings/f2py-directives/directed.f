      SUBROUTINE RAMP(N, STEP, X)
      DOUBLE PRECISION STEP, X(*)
Cf2py intent(out), dimension(n + 1) :: x
Cf2py double precision optional, check(step > 0.25) :: step = 0.5
Cf2py check(n >= 0 && n < 100) n
      DO 10 I = 0, N
   10 X(I + 1) = I*STEP
      END

      SUBROUTINE TWICE(X, N)
      DOUBLE PRECISION X(*)
Cf2py intent(in,out) x
Cf2py integer intent(hide), depend(x) :: n = len(x)
      X(1:N) = 2*X(1:N)
      END

      SUBROUTINE THRICE(X, N)
      DOUBLE PRECISION X(N)
Cf2py intent(in,out,copy) x
      X = 3*X
      END

      SUBROUTINE NEGATE(X, N)
      DOUBLE PRECISION X(N)
Cf2py intent(inplace) x
      X = -X
      END

      DOUBLE PRECISION FUNCTION SPOIL(X, N, WORK)
      DOUBLE PRECISION X(N), WORK(2*N)
Cf2py intent(in) x
Cf2py intent(hide) n, work
Cf2py threadsafe
      SPOIL = SUM(X) + SUM(WORK)
      X = 0
      WORK = 1
      END

      INTEGER FUNCTION HEAD(K, M, MODE, EXTRA)
      INTEGER K(*), EXTRA
      CHARACTER MODE
Cf2py integer optional, check(m <= len(k)) :: m = len(k) - 1
Cf2py character optional :: mode = 'S'
Cf2py optional extra
      HEAD = MAXVAL(K(1:M)) + EXTRA
      IF (MODE .EQ. 'S') HEAD = SUM(K(1:M)) + EXTRA
      END

      SUBROUTINE TRACE(A, N, T)
      DOUBLE PRECISION A(*), T
Cf2py dimension(n, n) a
Cf2py intent(out) t
      T = SUM(A(1:N*N:N+1))
      END

      REAL FUNCTION WEIGH(N, X, W)
Cf2py real optional, dimension(n) :: w = 2.0
      REAL X(N), W(N)
      WEIGH = SUM(X*W)
      END
