package material

import (
	"regexp"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

var (
	// albedoName matches names such as albedo, texture_albedo, base_color_map and MainTex, without their underscores.
	albedoName = regexp.MustCompile(
		`(?i)^(texture|tex)?(albedo|diffuse|base|main|colou?r)(colou?r)?(texture|tex|map)?$`)
	shaderComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	renderMode    = regexp.MustCompile(`\brender_mode\b[^;]*`)
	setsAlpha     = regexp.MustCompile(`\bALPHA\s*\*?=[^=]`)
	cutsOut       = regexp.MustCompile(`\bALPHA_SCISSOR_THRESHOLD\b|\bdiscard\b`)
)

// guessShader takes a shader's evident colour and albedo texture, and what its text says of culling and transparency.
func guessShader(r *model.Resource) Material {
	m := Default()
	m.Guessed = true
	for setting := range r.Settings() {
		prefix, name, _ := strings.Cut(setting.Key, "/")
		if strings.HasPrefix(prefix, "shader_param") && albedoName.MatchString(strings.ReplaceAll(name, "_", "")) {
			if texture := setting.Resource(setting.Value); texture != nil && m.AlbedoTexture == nil {
				m.AlbedoTexture, m.Albedo = texture, geom.White()
			}
		}
	}
	if albedo, found := r.Albedo(); found {
		m.Albedo = albedo
	}
	if scale, found := r.Value("shader_parameter/uv1_scale").Vec3(); found { // as in a converted StandardMaterial3D
		m.UVScale, m.UVOffset = scale, r.Vec3("shader_parameter/uv1_offset")
	}
	code := shaderCode(r.Resource("shader"))
	modes := renderMode.FindString(code)
	m.Unshaded = strings.Contains(modes, "unshaded")
	if strings.Contains(modes, "cull_disabled") {
		m.Cull = CullNothing
	} else if strings.Contains(modes, "cull_front") {
		m.Cull = CullFront
	}
	switch {
	case cutsOut.MatchString(code):
		m.setTransparency(alphaScissor, 0.5, Mix)
	case strings.Contains(modes, "blend_add"):
		m.setTransparency(alphaBlend, 0, Add)
		m.Albedo[3] = min(m.Albedo[3], 0.5)
	case setsAlpha.MatchString(code) && m.AlbedoTexture == nil && m.Albedo[3] == 1:
		m.setTransparency(alphaBlend, 0, Mix)
		m.Albedo[3] = 0.5 // the shader works it out, and may well be water or an effect
	case setsAlpha.MatchString(code), code == "" && m.Albedo[3] < 1:
		m.setTransparency(depthPrePass, 0, Mix)
	}
	return m
}

// shaderCode is a shader's text without its comments, or "" if there is none to read.
func shaderCode(shader *model.Resource) string {
	if shader == nil {
		return ""
	}
	code := shader.Text("code")
	if shader.Class() == "" {
		data, _ := shader.Project().ReadFile(shader.Path()) // a missing one has been reported
		code = textfile.Decode(data)
	}
	return shaderComment.ReplaceAllString(code, "")
}
