from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Every form, allauth's too, is drawn by our templates."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"
