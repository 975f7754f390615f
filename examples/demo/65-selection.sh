explain "Which kernel does the runtime pick, and why?"
run warehouse which 4000,4096,1,4096 examples/logic --arch gfx942 --cu-count 304
