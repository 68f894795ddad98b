// Every operator on matrices.
void mainImage(out vec4 O, vec2 U){ vec3 p=vec3(U/48.,1); p.xz*=mat2(cos(iTime+vec4(0,33,11,0))); mat3 m=mat3(p,p.yzx,-p.zxy); m/=2.; m+=.1; m++; m=1./m-m*.2; m-=outerProduct(p,p)*.1; mat2 n=mat2(m); n/=mat2(1,2,3,4); n=-n; mat4x2 k=mat4x2(n[0],p,p); O=abs(vec4(inverse(n+mat2(3))*p.xy,(p.xy*k).z*.3,1)); O.r+=determinant(matrixCompMult(m,m))*.01; }
