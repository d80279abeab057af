"""What to add to a policy, or change in it, for every finding, concern and other regression."""

from typing import NamedTuple

from documents.messages import Message


class Remedy(NamedTuple):
    advice: Message
    example: Message  # a sentence for the policy, to be fitted to what the controller really does


REMEDIES = {
    "consent": Remedy(
        Message("Say which uses rest on the person's consent, and how it is asked for."),
        Message(
            "We process your personal data after obtaining your explicit consent at registration."
        ),
    ),
    "collection": Remedy(
        Message("Say what personal data is collected, how, and why."),
        Message(
            "We collect your name and mobile number through the registration form, to carry out "
            "your orders."
        ),
    ),
    "retention": Remedy(
        Message("Say how long data is kept, and that it is destroyed once it is no longer needed."),
        Message(
            "We keep your data for one year after your account is closed, and then destroy it."
        ),
    ),
    "protection": Remedy(
        Message("Say what is done to keep the data secure."),
        Message(
            "We protect your personal data by encryption, and by limiting access to authorised "
            "staff."
        ),
    ),
    "sharing": Remedy(
        Message("Say whether data is disclosed to others, and to whom."),
        Message(
            "We share your data only with the delivery company, as far as your order requires."
        ),
    ),
    "rights": Remedy(
        Message("State the person's rights to see, correct and destroy their data."),
        Message("You may see your personal data, and ask us to correct or destroy it."),
    ),
    "advertising": Remedy(
        Message(
            "Say whether data is used for marketing, how one agrees to that, and how to stop it."
        ),
        Message(
            "We send marketing messages only with your consent, and you may stop them at any time."
        ),
    ),
    "breach": Remedy(
        Message("Undertake to tell the competent authority and the people affected about a leak."),
        Message(
            "If a leak may harm you, we notify the competent authority within 72 hours, and tell "
            "you without delay."
        ),
    ),
    "responsibility": Remedy(
        Message(
            "State the commitment to the Personal Data Protection Law, and who answers for it."
        ),
        Message(
            "We comply with the Kingdom's Personal Data Protection Law, and our compliance "
            "department answers for that."
        ),
    ),
    "purpose": Remedy(
        Message("State each purpose for which data is collected."),
        Message("We use your data to carry out your orders and to answer your enquiries."),
    ),
    "data_collected": Remedy(
        Message("List the kinds of personal data that are collected."),
        Message("We collect your name, mobile number, email address and delivery address."),
    ),
    "collection_method": Remedy(
        Message("Say how the data is obtained, whether from the person or from elsewhere."),
        Message(
            "We collect your data from the forms that you fill in, and automatically through "
            "cookies."
        ),
    ),
    "processing_method": Remedy(
        Message(
            "Say what is done with the data, and by what means. A purpose alone is not enough."
        ),
        Message(
            "We process your data electronically, by sorting and analysing it and matching it "
            "with your orders."
        ),
    ),
    "storage": Remedy(
        Message("Say where, or by what means, the data is stored."),
        Message("We store your data on secure servers inside the Kingdom."),
    ),
    "destruction": Remedy(
        Message("Say when and how the data is destroyed, without the person having to ask."),
        Message(
            "Once its purpose ends, we destroy your data securely, so that it cannot be recovered."
        ),
    ),
    "right_informed": Remedy(
        Message("State the right to know the legal basis and the purpose of collection."),
        Message(
            "You have the right to know the legal basis for collecting your data, and its purpose."
        ),
    ),
    "right_access": Remedy(
        Message("State the person's right to see their data."),
        Message("You have the right to see the personal data that we hold about you."),
    ),
    "right_copy": Remedy(
        Message("State the right to a readable copy of the data."),
        Message("You may ask for a copy of your personal data in a clear, readable format."),
    ),
    "right_correct": Remedy(
        Message("State the right to have data corrected, completed or updated."),
        Message("You may ask us to correct, complete or update your personal data."),
    ),
    "right_destroy": Remedy(
        Message("State the right to have data destroyed once it is no longer needed."),
        Message("You may ask us to destroy personal data of yours that is no longer needed."),
    ),
    "rights_channel": Remedy(
        Message("Say how a person exercises these rights, naming an address, form or setting."),
        Message("To exercise any of your rights, write to us at privacy@example.com."),
    ),
    "legal_basis": Remedy(
        Message("Name the legal basis of each processing."),
        Message(
            "The legal basis for processing your data is your consent, or carrying out our "
            "contract with you."
        ),
    ),
    "mandatory_optional": Remedy(
        Message(
            "Say which data is required and which is optional, and what follows from withholding "
            "it."
        ),
        Message(
            "Your name and mobile number are required, and we cannot carry out your order without"
            " them; the rest is optional."
        ),
    ),
    "controller_identity": Remedy(
        Message(
            "Give the legal name of the entity that collects the data. A brand alone is not enough."
        ),
        Message("The controller of your data is Example Trading Company Limited."),
    ),
    "contact": Remedy(
        Message(
            "Give a way to reach the controller: an email address, a telephone number or a postal"
            " address."
        ),
        Message("For any question about privacy, contact us at privacy@example.com."),
    ),
    "recipients": Remedy(
        Message(
            "Name the parties, or the kinds of party, that receive the data, or say that none does."
        ),
        Message("We disclose your data only to delivery companies and payment providers."),
    ),
    "transfer_abroad": Remedy(
        Message("Say whether data is transferred or processed outside the Kingdom."),
        Message("We do not transfer your personal data outside the Kingdom."),
    ),
    "retention_period": Remedy(
        Message("State how long data is kept, or the criterion that sets the period."),
        Message("We keep your data for two years from your last order."),
    ),
    "withdraw_consent": Remedy(
        Message("Say that consent may be withdrawn, and how."),
        Message(
            "You may withdraw your consent to the processing at any time, in your account's "
            "settings."
        ),
    ),
    "dpo": Remedy(
        Message("Where a data protection officer must be appointed, say how to reach them."),
        Message("You can reach our personal data protection officer at dpo@example.com."),
    ),
    "complaint": Remedy(
        Message("Say that a person may complain to the competent authority."),
        Message("You may complain to the Saudi Data and AI Authority (SDAIA)."),
    ),
    "last_updated": Remedy(
        Message("Give the date of the policy's last change."),
        Message("This policy was last updated on 1 March 2025."),
    ),
    "rights_waived": Remedy(
        Message(
            "Review the clause, so that it waives or refuses no right beyond the limits that the "
            "law allows."
        ),
        Message(
            "You may see, correct and destroy your data, and nothing in this policy limits your "
            "rights under the law."
        ),
    ),
    "consent_irrevocable": Remedy(
        Message(
            "Review the clause, so that consent can be withdrawn at any time, as easily as it was"
            " given."
        ),
        Message("You may withdraw your consent at any time, in the way that you gave it."),
    ),
    "consent_implied": Remedy(
        Message(
            "Review the clause, so that consent is given by a clear act, and is not inferred from"
            " browsing or use."
        ),
        Message(
            "We ask for your consent to the processing by a box that you tick when you register."
        ),
    ),
    "open_purpose": Remedy(
        Message("Review the clause, so that data is used only for purposes that are stated."),
        Message(
            "We use your data only for the purposes stated here, and ask for your consent before "
            "any new one."
        ),
    ),
    "indefinite_retention": Remedy(
        Message(
            "Review the clause, so that keeping data ends with a stated period or with its purpose."
        ),
        Message("We keep your data until the purpose of its collection ends, and then destroy it."),
    ),
    "free_disclosure": Remedy(
        Message(
            "Review the clause, so that data is disclosed only with consent or in the cases that "
            "the law allows."
        ),
        Message(
            "We do not sell your data, and disclose it only with your consent or where the law "
            "allows."
        ),
    ),
    "forced_marketing": Remedy(
        Message(
            "Review the clause, so that marketing needs consent, can be stopped, and uses no "
            "sensitive data."
        ),
        Message(
            "Marketing messages are optional, and you may stop them free of charge at any time."
        ),
    ),
    "slow_response": Remedy(
        Message(
            "Review the clause, so that requests are met within 30 days, with at most 30 more "
            "after notice."
        ),
        Message(
            "We carry out your request to exercise your rights within 30 days of receiving it."
        ),
    ),
    "breach_untold": Remedy(
        Message(
            "Review the clause, so that a harmful leak is reported to the authority within 72 "
            "hours, and to those affected."
        ),
        Message(
            "We report a leak to the competent authority within 72 hours of learning of it, and "
            "tell those affected."
        ),
    ),
    "security_disclaimed": Remedy(
        Message(
            "Review the clause, so that it does not set aside the duty to protect the data, or "
            "all liability for it."
        ),
        Message(
            "We take the organisational and technical measures needed to protect your data, and "
            "answer for that under the law."
        ),
    ),
    "law_disclaimed": Remedy(
        Message(
            "Review the clause, since the law also covers processing abroad of the data of people"
            " in the Kingdom."
        ),
        Message(
            "The Personal Data Protection Law applies to our processing of the data of people in "
            "the Kingdom."
        ),
    ),
    "policy_gone": Remedy(
        Message(
            "Publish a privacy policy, linked from the home page, that can be read before data is"
            " collected. It must give the purpose, the data collected, how it is collected, "
            "stored, processed and destroyed, and the person's rights and how to exercise them."
        ),
        Message(
            "This policy explains what personal data we collect, why, what we do with it, and "
            "your rights over it."
        ),
    ),
    "arabic_gone": Remedy(
        Message(
            "Consider publishing the policy in Arabic too, so that the people whose data is "
            "collected can understand it."
        ),
        Message("This policy is available in Arabic and in English."),
    ),
    "retention_longer": Remedy(
        Message(
            "Return to the earlier period, or state the purpose or legal duty that needs the "
            "longer one."
        ),
        Message(
            "We keep invoices for as long as tax law requires, and destroy your other data when "
            "your account is closed."
        ),
    ),
    "sharing_widened": Remedy(
        Message(
            "Return to the earlier limits, or name the new recipients with the purpose and legal "
            "basis of the disclosure."
        ),
        Message("We share your data with our partners only after your explicit consent."),
    ),
    "transfer_started": Remedy(
        Message(
            "Say where the data goes, why, and with what safeguards, or return to keeping it in "
            "the Kingdom."
        ),
        Message(
            "We transfer order data to our hosting provider in Ireland, under the standard "
            "contractual clauses."
        ),
    ),
    "vagueness": Remedy(
        Message(
            "Name the data in a complete list, without open words like “such as” or “and others”."
        ),
        Message(
            "The data that we collect is your name, your mobile number and your email address."
        ),
    ),
    "promise_weakened": Remedy(
        Message(
            "Restore the earlier commitment, or explain why it changed and how people were told."
        ),
        Message("We will tell you before any change to this policy that affects your rights."),
    ),
}
