// 2D triangles in pixels, with premultiplied colours: a plain COLOR, an IMAGE, GLYPHS or a PARTICLE.
// Those of a KEPT mesh are in its own space, with straight alpha.

uniform vec4 window; // xy: its size; z: how far a FLASH turns the colour white.

noperspective interpolated vec4 vertex_color;
noperspective interpolated vec2 tex_coord;

#ifdef VERTEX
in vec2 position;
in vec2 uv;
in vec4 color;

#ifdef KEPT
uniform vec4 axes; // The mesh's x and y, in pixels.
uniform vec4 origin; // xy: in pixels; z: -1 if the axes are mirrored, and else 1; w: 1 if it is additive.
uniform vec4 cell; // xy: the corner of what it shows of its image; zw: the size.
uniform vec4 tint;
in vec2 edge;
#endif

void main() {
#ifdef KEPT
    mat2 to_pixels = mat2(axes.xy, axes.zw);
    vec2 along = to_pixels * edge;
    vec2 outward = vec2(-along.y, along.x) * origin.z * inversesqrt(max(dot(along, along), 1e-30));
    vec2 place = to_pixels * position + origin.xy + outward;
    vec4 straight = color / 255.0 * tint;
    vertex_color = vec4(straight.rgb, 1.0 - origin.w) * straight.a;
    tex_coord = cell.xy + cell.zw * uv;
#else
    vec2 place = position;
    vertex_color = color / 255.0;
    tex_coord = uv;
#endif
    gl_Position = vec4((place / window.xy - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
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
