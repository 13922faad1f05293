// Instances of a mesh: PLAIN, TEXTURED, or flattened into a SHADOW.
// Light is worked out for each vertex, since a software rasteriser pays for every instruction in every pixel.

uniform mat4 world_to_clip; // Of positions relative to the eye, which keeps them precise.
uniform vec4 eye;
uniform vec4 to_sun;
uniform vec4 sunlight;
uniform vec4 ambient;
uniform vec4 fog_color;
uniform vec4 fog; // x: 1 / (far - near); y: near * x.
uniform vec4 shadow_color;
uniform vec4 shadow; // xz: how far a shadow moves for each metre of height; y: the height that it lies at.
uniform vec4 blending; // x: 1 if the pass blends; y: the alpha under which a texel is a hole.

// Its length is the fog's distance. The distance itself would not interpolate across a large triangle.
between vec3 fog_ray;
#ifndef SHADOW
between vec4 shade;
#endif
#ifdef TEXTURED
between vec2 texel;
#endif

#ifdef VERTEX
in vec3 point;
in vec3 normal;
in vec2 uv;
in vec4 point_color;
in vec4 rotation;
in vec3 position;
in vec3 scale;
in vec4 color;
in vec4 surface; // x: glow; y: fog.
in vec4 cell; // Column, row, columns, rows.

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    vec3 place = position - eye.xyz + rotate(point * scale);
#ifdef SHADOW
    float height = place.y + eye.y - shadow.y;
    // What is underground casts nothing.
    gl_ClipDistance[0] = height;
    place += vec3(shadow.x, -1.0, shadow.z) * height;
    fog_ray = place * fog.x;
#else
    // This is the normal over the scale, in a form that survives a scale of zero.
    vec3 stretched = normal * abs(scale.yzx * scale.zxy) * (step(0.0, scale) * 2.0 - 1.0);
    vec3 facing = rotate(stretched) * inversesqrt(max(dot(stretched, stretched), 1e-30));
    vec3 light = ambient.rgb * (0.9 + 0.2 * facing.y) + sunlight.rgb * max(dot(facing, to_sun.xyz), 0.0);
    shade = point_color * color / 65025.0;
    shade.rgb *= mix(light, vec3(1.0), surface.x / 255.0);
    fog_ray = place * fog.x * surface.y;
#endif
#ifdef TEXTURED
    texel = (cell.xy + uv) / cell.zw;
#endif
    gl_Position = world_to_clip * vec4(place, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
out vec4 pixel;

void main() {
    float haze = clamp(length(fog_ray) - fog.y, 0.0, 1.0);
#if defined(SHADOW)
    // Under the fog, what was shaded is the ground's share of the colour.
    pixel = vec4(mix(shadow_color.rgb, fog_color.rgb, haze), shadow_color.a * (1.0 - haze * haze));
#elif defined(TEXTURED)
    vec4 sampled = texture(image, texel);
    if (sampled.a < blending.y) discard;
    vec3 lit = shade.rgb * sampled.rgb / sampled.a;
    pixel = vec4(mix(lit, fog_color.rgb, haze), mix(1.0, shade.a * sampled.a, blending.x));
#else
    pixel = vec4(mix(shade.rgb, fog_color.rgb, haze), shade.a);
#endif
}
#endif
