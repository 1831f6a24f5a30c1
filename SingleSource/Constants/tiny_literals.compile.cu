// A literal that lies between two subnormals, or below the least, is within its type's range and
// must be accepted (C++17 [lex.fcon]). literals.cu checks the values.

__global__ void store_tiny(float *single, double *wide) {
  single[0] = 0x1.8p-149f;
  single[1] = 0x1.16c262777579cp-133f;
  single[2] = 7e-46f;
  wide[0] = 0x1.8p-1074;
  wide[1] = 2.4703282292062327e-324;
}
