"""Lists of GEMM sizes."""
