from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from smalt.accounts.models import ApiToken, Invitation
from smalt.accounts.throttling import admit_attempt, forget_attempt

TOO_MANY = _("Too many tries. Wait a quarter of an hour.")


class SignInForm(auth.AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        if (attempt := admit_attempt(self.request, self.cleaned_data.get("username", ""))) is None:
            raise forms.ValidationError(TOO_MANY)
        cleaned = super().clean()
        if self.get_user():
            forget_attempt(attempt)
        return cleaned


class SignUpForm(auth.UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"email": _("Only for resetting your password.")}


TokenForm = forms.modelform_factory(ApiToken, fields=["name"])
InvitationForm = forms.modelform_factory(Invitation, fields=["note", "rank"])
