// 2D triangles in pixels, with premultiplied colours: a plain COLOR, an IMAGE, GLYPHS or a PARTICLE.

uniform vec4 window; // xy: its size; z: how far a FLASH turns the colour white.

noperspective interpolated vec4 vertex_color;
noperspective interpolated vec2 tex_coord;

#ifdef VERTEX
in vec2 position;
in vec2 uv;
in vec4 color;

void main() {
    vertex_color = color / 255.0;
    tex_coord = uv;
    gl_Position = vec4((position / window.xy - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
out vec4 pixel;

// A CUSTOM shader goes here.

void main() {
#if defined(IMAGE)
    pixel = vertex_color * texture(image, tex_coord);
#elif defined(GLYPHS)
    pixel = vertex_color * texture(image, tex_coord).r;
#elif defined(PARTICLE)
    float inside = max(1.0 - dot(tex_coord, tex_coord), 0.0);
    pixel = vertex_color * inside * inside * (3.0 - 2.0 * inside);
#else
    pixel = vertex_color;
#endif
#ifdef CUSTOM
    // An additive colour has no alpha of its own.
    bool adds = vertex_color.a == 0.0 && vertex_color.rgb != vec3(0.0);
    vec4 straight = unpremultiplied(vec4(pixel.rgb, adds ? source(tex_coord).a : pixel.a));
    vec4 shaded = clamp(run_shader(straight, tex_coord), 0.0, 1.0);
    pixel = vec4(shaded.rgb * shaded.a, adds ? 0.0 : shaded.a);
#endif
#ifdef FLASH
    // What is additive has no alpha to go by.
    pixel.rgb = mix(pixel.rgb, vec3(max(max(pixel.r, pixel.g), max(pixel.b, pixel.a))), window.z);
#endif
}
#endif
