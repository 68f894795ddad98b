// Increments of vectors, assignments as values, and a constructor with arguments to spare.
void mainImage(out vec4 c,vec2 f){vec2 v=iResolution.xy,w,k=f=(f+f-v)/v.y;c-=c;for(int i;i<5;i++){f=abs(f)/(dot(f,f)+.4)-.7;w+=sin(++k*f.yx);c[i%3]+=.3*length(w--*.3);}c=vec4(vec3(c.zyxw),c)/2.;}
