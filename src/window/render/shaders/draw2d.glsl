// 2D triangles in pixels, with premultiplied colours: a plain COLOR, an IMAGE, GLYPHS or a PARTICLE.

uniform vec4 window; // xy: its size.

noperspective between vec4 shade;
noperspective between vec2 texel;

#ifdef VERTEX
in vec2 position;
in vec2 uv;
in vec4 color;

void main() {
    shade = color / 255.0;
    texel = uv;
    gl_Position = vec4((position / window.xy - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
out vec4 pixel;

void main() {
#if defined(IMAGE)
    pixel = shade * texture(image, texel);
#elif defined(GLYPHS)
    pixel = shade * texture(image, texel).r;
#elif defined(PARTICLE)
    float inside = max(1.0 - dot(texel, texel), 0.0);
    pixel = shade * inside * inside * (3.0 - 2.0 * inside);
#else
    pixel = shade;
#endif
}
#endif
