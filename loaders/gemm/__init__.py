"""What the GEMM families share: sizes, types and logged calls."""
