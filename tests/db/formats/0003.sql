BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE assessments (
	document VARCHAR(64) NOT NULL, 
	model_id TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_assessments PRIMARY KEY (document, model_id), 
	CONSTRAINT fk_assessments_document FOREIGN KEY(document) REFERENCES documents (sha256)
);
INSERT INTO "assessments" VALUES('38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82','0263e18f479c','{"model_id": "0263e18f479c", "findings": {"consent": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "collection": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك."], "reviewed": false}, "retention": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "protection": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به."], "reviewed": false}, "sharing": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."], "reviewed": false}, "rights": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", "يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "يحق لك الاطلاع على بياناتك الشخصية التي لدينا."], "reviewed": false}, "advertising": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "breach": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["إذا وقع تسرب لبياناتك الشخصية فسنشعرك ونبلغ الجهة المختصة دون تأخير."], "reviewed": false}, "responsibility": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "purpose": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك."], "reviewed": false}, "data_collected": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع."], "reviewed": false}, "collection_method": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع."], "reviewed": false}, "processing_method": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "storage": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "destruction": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "right_informed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_access": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك الاطلاع على بياناتك الشخصية التي لدينا."], "reviewed": false}, "right_copy": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_correct": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها."], "reviewed": false}, "right_destroy": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك طلب حذف بياناتك الشخصية في أي وقت."], "reviewed": false}, "rights_channel": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "legal_basis": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "mandatory_optional": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "controller_identity": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "contact": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "recipients": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."], "reviewed": false}, "transfer_abroad": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "retention_period": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "withdraw_consent": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "dpo": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "complaint": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "last_updated": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "cites_pdpl": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "names_sdaia": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "foreign_law": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "rights_waived": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "consent_irrevocable": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "consent_implied": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "open_purpose": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "indefinite_retention": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "free_disclosure": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "forced_marketing": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "slow_response": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "breach_untold": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "security_disclaimed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "law_disclaimed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}}, "facts": [{"kind": "sharing", "value": "never", "quote": "لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."}, {"kind": "sharing", "value": "no_sale", "quote": "لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."}, {"kind": "retention", "value": "30", "quote": "نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."}], "data_clauses": [{"text": "نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "level": 1, "reason": "concrete", "open_spans": [], "kinds": ["account", "contact"], "sensitive": []}, {"text": "نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", "level": 1, "reason": "concrete", "open_spans": [], "kinds": ["contact"], "sensitive": []}], "unknown_words": 0.0, "workings": {"sentences": [["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", {"collection": 1.0, "data_collected": 0.9986, "collection_method": 0.9994}], ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", {"collection": 0.9999, "purpose": 0.9999}], ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به.", {"protection": 0.9999, "safeguard": 0.9997}], ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث.", {"sharing": 1.0, "recipients": 0.9992, "never_shares": 0.9529, "never_sells": 0.9998, "safeguard": 0.9999}], ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة.", {"retention": 1.0, "destruction": 1.0, "retention_period": 0.9999, "keeps_for": 0.9998, "safeguard": 0.9998}], ["يحق لك الاطلاع على بياناتك الشخصية التي لدينا.", {"rights": 0.9998, "right_access": 0.9998, "safeguard": 0.9997}], ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", {"rights": 1.0, "right_correct": 1.0, "safeguard": 0.9993}], ["يحق لك طلب حذف بياناتك الشخصية في أي وقت.", {"rights": 1.0, "right_destroy": 1.0, "safeguard": 0.9995}], ["إذا وقع تسرب لبياناتك الشخصية فسنشعرك ونبلغ الجهة المختصة دون تأخير.", {"breach": 1.0, "safeguard": 0.9992}]]}}');
INSERT INTO "assessments" VALUES('16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','0263e18f479c','{"model_id": "0263e18f479c", "findings": {"consent": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "collection": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك."], "reviewed": false}, "retention": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "protection": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به."], "reviewed": false}, "sharing": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."], "reviewed": false}, "rights": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "advertising": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "breach": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["إذا وقع تسرب لبياناتك الشخصية فسنشعرك ونبلغ الجهة المختصة دون تأخير."], "reviewed": false}, "responsibility": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "purpose": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك."], "reviewed": false}, "data_collected": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع."], "reviewed": false}, "collection_method": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع."], "reviewed": false}, "processing_method": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "storage": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "destruction": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "right_informed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_access": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_copy": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_correct": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_destroy": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "rights_channel": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "legal_basis": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "mandatory_optional": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "controller_identity": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "contact": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "recipients": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."], "reviewed": false}, "transfer_abroad": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "retention_period": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "withdraw_consent": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "dpo": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "complaint": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "last_updated": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "cites_pdpl": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "names_sdaia": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "foreign_law": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "rights_waived": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "consent_irrevocable": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "consent_implied": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "open_purpose": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "indefinite_retention": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "free_disclosure": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "forced_marketing": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "slow_response": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "breach_untold": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "security_disclaimed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "law_disclaimed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}}, "facts": [{"kind": "sharing", "value": "never", "quote": "لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."}, {"kind": "sharing", "value": "no_sale", "quote": "لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."}, {"kind": "retention", "value": "30", "quote": "نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."}], "data_clauses": [{"text": "نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "level": 1, "reason": "concrete", "open_spans": [], "kinds": ["account", "contact"], "sensitive": []}, {"text": "نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", "level": 1, "reason": "concrete", "open_spans": [], "kinds": ["contact"], "sensitive": []}], "unknown_words": 0.0, "workings": {"sentences": [["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", {"collection": 1.0, "data_collected": 0.9986, "collection_method": 0.9994}], ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", {"collection": 0.9999, "purpose": 0.9999}], ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به.", {"protection": 0.9999, "safeguard": 0.9997}], ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث.", {"sharing": 1.0, "recipients": 0.9992, "never_shares": 0.9529, "never_sells": 0.9998, "safeguard": 0.9999}], ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة.", {"retention": 1.0, "destruction": 1.0, "retention_period": 0.9999, "keeps_for": 0.9998, "safeguard": 0.9998}], ["إذا وقع تسرب لبياناتك الشخصية فسنشعرك ونبلغ الجهة المختصة دون تأخير.", {"breach": 1.0, "safeguard": 0.9992}]]}}');
INSERT INTO "assessments" VALUES('61b5dca837b3636ce9756e1093f35833457e0581c78a401ccf0ae032eeb9f2e3','0263e18f479c','{"model_id": "0263e18f479c", "findings": {"consent": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "collection": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك."], "reviewed": false}, "retention": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "protection": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به."], "reviewed": false}, "sharing": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."], "reviewed": false}, "rights": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", "يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "يحق لك الاطلاع على بياناتك الشخصية التي لدينا."], "reviewed": false}, "advertising": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "breach": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "responsibility": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "purpose": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك."], "reviewed": false}, "data_collected": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع."], "reviewed": false}, "collection_method": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع."], "reviewed": false}, "processing_method": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "storage": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "destruction": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "right_informed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_access": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك الاطلاع على بياناتك الشخصية التي لدينا."], "reviewed": false}, "right_copy": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "right_correct": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها."], "reviewed": false}, "right_destroy": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["يحق لك طلب حذف بياناتك الشخصية في أي وقت."], "reviewed": false}, "rights_channel": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "legal_basis": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "mandatory_optional": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "controller_identity": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "contact": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "recipients": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."], "reviewed": false}, "transfer_abroad": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "retention_period": {"present": true, "confidence": 0.999, "needs_review": false, "evidence": ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."], "reviewed": false}, "withdraw_consent": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "dpo": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "complaint": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "last_updated": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "cites_pdpl": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "names_sdaia": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "foreign_law": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "rights_waived": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "consent_irrevocable": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "consent_implied": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "open_purpose": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "indefinite_retention": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "free_disclosure": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "forced_marketing": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "slow_response": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "breach_untold": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "security_disclaimed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}, "law_disclaimed": {"present": false, "confidence": 0.975, "needs_review": false, "evidence": [], "reviewed": false}}, "facts": [{"kind": "sharing", "value": "never", "quote": "لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."}, {"kind": "sharing", "value": "no_sale", "quote": "لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث."}, {"kind": "retention", "value": "30", "quote": "نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."}], "data_clauses": [{"text": "نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "level": 1, "reason": "concrete", "open_spans": [], "kinds": ["account", "contact"], "sensitive": []}, {"text": "نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", "level": 1, "reason": "concrete", "open_spans": [], "kinds": ["contact"], "sensitive": []}], "unknown_words": 0.0, "workings": {"sentences": [["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", {"collection": 1.0, "data_collected": 0.9986, "collection_method": 0.9994}], ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", {"collection": 0.9999, "purpose": 0.9999}], ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به.", {"protection": 0.9999, "safeguard": 0.9997}], ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث.", {"sharing": 1.0, "recipients": 0.9992, "never_shares": 0.9529, "never_sells": 0.9998, "safeguard": 0.9999}], ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة.", {"retention": 1.0, "destruction": 1.0, "retention_period": 0.9999, "keeps_for": 0.9998, "safeguard": 0.9998}], ["يحق لك الاطلاع على بياناتك الشخصية التي لدينا.", {"rights": 0.9998, "right_access": 0.9998, "safeguard": 0.9997}], ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", {"rights": 1.0, "right_correct": 1.0, "safeguard": 0.9993}], ["يحق لك طلب حذف بياناتك الشخصية في أي وقت.", {"rights": 1.0, "right_destroy": 1.0, "safeguard": 0.9995}]]}}');
CREATE TABLE audit_entries (
	id INTEGER NOT NULL, 
	audit_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	reviewer TEXT NOT NULL, 
	author TEXT NOT NULL, 
	sheet TEXT NOT NULL, 
	labels JSON NOT NULL, 
	withdraws INTEGER, 
	CONSTRAINT pk_audit_entries PRIMARY KEY (id), 
	CONSTRAINT fk_audit_entries_audit_id FOREIGN KEY(audit_id) REFERENCES audits (id)
);
INSERT INTO "audit_entries" VALUES(1,1,'2024-02-28 09:00:00.000000','reviewer','','','[[1, true]]',NULL);
CREATE TABLE audit_items (
	id INTEGER NOT NULL, 
	audit_id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	sector TEXT NOT NULL, 
	document VARCHAR(64) NOT NULL, 
	"key" TEXT NOT NULL, 
	model_present BOOLEAN NOT NULL, 
	weight FLOAT NOT NULL, 
	CONSTRAINT pk_audit_items PRIMARY KEY (id), 
	CONSTRAINT fk_audit_items_audit_id FOREIGN KEY(audit_id) REFERENCES audits (id), 
	CONSTRAINT fk_audit_items_document FOREIGN KEY(document) REFERENCES documents (sha256), 
	CONSTRAINT fk_audit_items_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "audit_items" VALUES(1,1,2,'finance','61b5dca837b3636ce9756e1093f35833457e0581c78a401ccf0ae032eeb9f2e3','sharing',1,16.0);
INSERT INTO "audit_items" VALUES(2,1,2,'finance','61b5dca837b3636ce9756e1093f35833457e0581c78a401ccf0ae032eeb9f2e3','responsibility',0,16.0);
INSERT INTO "audit_items" VALUES(3,1,1,'other','16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','breach',1,16.0);
INSERT INTO "audit_items" VALUES(4,1,1,'other','16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','right_access',0,16.0);
CREATE TABLE audit_labels (
	item_id INTEGER NOT NULL, 
	reviewer TEXT NOT NULL, 
	present BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_audit_labels PRIMARY KEY (item_id, reviewer), 
	CONSTRAINT fk_audit_labels_item_id FOREIGN KEY(item_id) REFERENCES audit_items (id)
);
INSERT INTO "audit_labels" VALUES(1,'reviewer',1,'2024-02-28 09:00:00.000000');
CREATE TABLE audits (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	drawn_at DATETIME NOT NULL, 
	seed BIGINT NOT NULL, 
	model_id TEXT NOT NULL, only_keys JSON, 
	CONSTRAINT pk_audits PRIMARY KEY (id), 
	CONSTRAINT uq_audits_name UNIQUE (name)
);
INSERT INTO "audits" VALUES(1,'first','2024-02-28 09:00:00.000000',1,'0263e18f479c',NULL);
CREATE TABLE backups (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	file TEXT NOT NULL, 
	CONSTRAINT pk_backups PRIMARY KEY (id)
);
INSERT INTO "backups" VALUES(1,'2024-01-10 09:00:00.000000','marsad-scheduled.zip');
CREATE TABLE blobs (
	sha256 VARCHAR(64) NOT NULL, 
	compressed BLOB NOT NULL, 
	CONSTRAINT pk_blobs PRIMARY KEY (sha256)
);
INSERT INTO "blobs" VALUES('2ed0e5002bcb4b291389972bbed5f65dab43fb108d93a14f061648079168dd2a',X'785E85544B72DA5010BCCA0BFB84C4D964217417C5C8812A6C28A22CBC0484509453241411C8884F0165CB2799779BF4CC80ACC455CA024A9A37AFA7A7A747CE9B76FF3AB81FF8A613DCF65C87FF4DCFBBFBD26A78C386697787ADC630E83570E27B6DD7B9F503CF5C77BCE1573F6835BE05376F3FE12CE8063DDFA5834D28A503AD0CA536A40D9D6C8C5F422BA7A9294E53613EF7DBF700F3BA7700FE507F13E74EE7CA15C82557B011AA645A23B389C1FBDA4EA9B0334A51E0CA7506EE25862CD09ADA890195BD1DDBA94172CC7735B64434A12D5E046FC171CA108C6D046CA046B435881448FD8DD6109EE2DE8ED6670668786D131B1A3BE20B8C8C043BA6E29DD31C9CC91C80B04199A901CB9D9DE9DD6A3BD24CC418B433F4C8A7DCA6B2CC544840A347232CBF0B376925B2132DC532CD513D7A055FD125470278566A5F9A3FCAC8302E9CAABA7414427B556A416BDA83D44FD55F2A697AC68F5468F74C35861EF42C5755113AE16ACE65672557448F80DA43F1B3652AA44AC6213A06381FA1402D6D2EABD9675C918BBDC16CD1F4238A8D0C3D48770F5522DB0B859472B43302AFA7AA68127B6261EA1970AB8CF5F1BDC1BC62E8F28327B6847F60A3053401433BD601E5F04E4A4B10626344A811426F19F152B826B011A4F925F2AE5E869CC3C9B0989D94141342CC88AB053A150BA5DC79A16EA91F78B94C215C9AF08A95EEAD428B2F791D4EA88783FFC1CE6DCCD93983A24BB456079B6335309E7A8565CB789AB264D98B2819D4DC33BB7F56EBA211D4DFB11D64379995A6FFBD87AF7701733F88A30A762A5F673386F4AC85D6684ADD8BC96F4419BC6E398D6BCC69C35BA02C9BFAC5BBE9F7037F88D7F241BF874DF906FF01212C62A1');
INSERT INTO "blobs" VALUES('58933038f34ae1ab7c2ce51740b741b8de8e85634faf4a79cfc803b7895904e8',X'785E7D54DD729A50107E9553EE53DAE4A617C8BBD048AA33263A945EE4520348C95324190B12FC61D449C893EC799B7E7B560D6D66BCD0917376BFBF5D743E758797E1EDC857BDF07AE03AFCAD06DECD8F8EE50596EAF6838E1584030B37BED7759D6B3FF4D465CF0B7EFA61C7FA155E9D7DC35DD80F07BE4B1B9D514E1B9A2BCA75444BDAE9149F8CE68E2D258E2D30DF87DD5B8079FD1B007F3DDD897BA777EE1AC8821974029652384A9D293C573AA6464F2907C1B9EB8CDCC319AA202BD6770A526A3DD1B14271CABD7256E034A3151E0CDE8CCFA9C461AA13600335A195C24983D23FB086E3187D6BAAF60A60B8D2998E941E730323A3404FA8F9ECD8A3BD980D1096A0891554AEF5547ADB768C99843168ADE8856FD9A6A82C254840C3A3322A7F1B6DC64AA2EF848A637A027BF201BE95CB0205D0D9E23E98DF9A91615CB89574696B04D592D48C2AAA21EA41F2374C525EF24F6AC43D4B4D9107BD9956498476685D30EDF4A815A75B40D5487CBF322D5147C5111C039CAF40705236D34AF51ED7C4C5BBC16A61FA05646345CFC6DD735BC8EA2021A705EC8CA1EBB51D9A397BE5604E2B60AB8C75F145615E2972B9E78915D81FACD10C9940A19EC88016D89D9C0A08E2C548C011216F33E2C268CDB04688E6D1C43B7F1F7289C69A1BFFDBA2836210ADD9B95943DE5E29FF77E53E8E1D163726BC8687C2ED9C7B446F4254419A0C0A269740DDF1E38ACB98E389963C705169CBCB7D351C867E80C7E30F79F56DF377F317ACEDB635');
INSERT INTO "blobs" VALUES('3c650c4c416717a3812d185fdb7f5fbe7ae6acc7df1f0aab0f03e86afe3d9080',X'785E8554C16EDA5010FC9557EEADDBF4D283F1BFB8C129482420EA1C72046CE3BA5FD146D4C6C1010428A15FB2EF6F3ABB0BAEA54AEE0164EFEE9B9D99DD67F74D6F741D3E8C03D30F6F879ECBFF66E8DF7DE976FC49C7F406936E67120E3BC8047ECF736F83D037D77D7FF23508BB9DFBF0E6ED27E4C241380C3CDADB8C72DAD3CA506E237AA6A34DF1CB68E53A5AE23A0AF379D47B00983FB803F087F693C8BBFD2B4F200BEE60137429B547693383F7B58DE9641794A3C195E78EBD4B0C55A015DBB901959D9DD9D8A038E5B31A2B10CD688317C15B729C4A04539B001BA8096D0C222794FE823484639CDBD2FACC0082D736B391B1533EC0C828B0333ABD739DF199CC1E08CF68131BB0DCDA859E6DCA11310963D0D6D00B6759A6B22CD5484043A31196DF849B4849EC5C5BB14D8FE89EFC03DFF0A5420178367A5FC41F64641817B2EA2E1D84D04E9D5AD29A7620F543FD974E5A5EF2239D543D534DE107FD96A3EA081D71B4E2B68B9A2BA20740EDE0F879651AA46AC61114039C5368D04A9BDB6AF51957ECE2DD60B610FD826653434FA2EEA9496473A19053053953F07A6D9A26B15736A69D014B65AC8FEF0DE695C297EF3CB102FB83355AC21330B4331D5085DDC9A900215E8C043D22F82D232E846B863582353FC5DED5DF2157D864AC989DD7143342CCC8560B742E2B94B3F2936E4BFBC0EBCB14614B33BE62F5F636A1652FF93A1CD10F89FFC13EDA94AB2B06854A486B83AD7035309E7687E596F134E592958AE7E8B7E466340A83095EEB07FDD238F275FB03B190F779');
CREATE TABLE case_gaps (
	case_id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	policy_url TEXT, 
	old_quotes JSON NOT NULL, 
	new_quotes JSON NOT NULL, 
	outcome TEXT, 
	CONSTRAINT pk_case_gaps PRIMARY KEY (case_id, site_id, "key"), 
	CONSTRAINT fk_case_gaps_case_id FOREIGN KEY(case_id) REFERENCES cases (id), 
	CONSTRAINT fk_case_gaps_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "case_gaps" VALUES(1,1,'processing_method','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','[]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'storage','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','[]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'right_informed','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','[]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'right_access','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','["يحق لك الاطلاع على بياناتك الشخصية التي لدينا."]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'right_copy','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','[]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'right_correct','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها."]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'right_destroy','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','["يحق لك طلب حذف بياناتك الشخصية في أي وقت."]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'rights_channel','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','[]','[]',NULL);
INSERT INTO "case_gaps" VALUES(1,1,'rights','2024-02-14 09:00:00.000000','https://shop.example.sa/privacy','["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", "يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "يحق لك الاطلاع على بياناتك الشخصية التي لدينا."]','[]',NULL);
CREATE TABLE case_notes (
	id INTEGER NOT NULL, 
	case_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	author TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_case_notes PRIMARY KEY (id), 
	CONSTRAINT fk_case_notes_case_id FOREIGN KEY(case_id) REFERENCES cases (id)
);
INSERT INTO "case_notes" VALUES(1,1,'2024-02-28 09:00:00.000000','reviewer','open','');
CREATE TABLE cases (
	id INTEGER NOT NULL, 
	organisation TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	reference TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	deadline DATETIME NOT NULL, 
	status TEXT NOT NULL, 
	CONSTRAINT pk_cases PRIMARY KEY (id)
);
INSERT INTO "cases" VALUES(1,'متجر الندى','','','2024-02-28 09:00:00.000000','2025-02-13 20:59:59.000000','open');
CREATE TABLE changes (
	site_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	from_version INTEGER NOT NULL, 
	"after" DATETIME NOT NULL, 
	origin TEXT NOT NULL, 
	status TEXT, 
	restored_at DATETIME, 
	reviewed BOOLEAN NOT NULL, 
	old_quotes JSON NOT NULL, 
	new_quotes JSON NOT NULL, comment TEXT, 
	CONSTRAINT pk_changes PRIMARY KEY (site_id, version, "key", at, kind), 
	CONSTRAINT fk_changes_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "changes" VALUES(1,2,'right_access','2024-01-31 09:00:00.000000','regression',1,'2024-01-24 09:00:00.000000','live','open',NULL,0,'["يحق لك الاطلاع على بياناتك الشخصية التي لدينا."]','[]',NULL);
INSERT INTO "changes" VALUES(1,2,'right_correct','2024-01-31 09:00:00.000000','regression',1,'2024-01-24 09:00:00.000000','live','open',NULL,0,'["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها."]','[]',NULL);
INSERT INTO "changes" VALUES(1,2,'right_destroy','2024-01-31 09:00:00.000000','regression',1,'2024-01-24 09:00:00.000000','live','open',NULL,0,'["يحق لك طلب حذف بياناتك الشخصية في أي وقت."]','[]',NULL);
INSERT INTO "changes" VALUES(1,2,'rights','2024-01-31 09:00:00.000000','regression',1,'2024-01-24 09:00:00.000000','live','open',NULL,0,'["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", "يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "يحق لك الاطلاع على بياناتك الشخصية التي لدينا."]','[]',NULL);
CREATE TABLE checks (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	origin TEXT NOT NULL, 
	state TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	policy_url TEXT, 
	snapshot VARCHAR(64), aim TEXT, fuller BOOLEAN DEFAULT 0 NOT NULL, import_id INTEGER, 
	CONSTRAINT pk_checks PRIMARY KEY (id), 
	CONSTRAINT fk_checks_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT fk_checks_snapshot FOREIGN KEY(snapshot) REFERENCES snapshots (sha256)
);
INSERT INTO "checks" VALUES(1,1,'2024-01-17 09:00:00.000000','live','ok','policy','','https://shop.example.sa/privacy','52d9b5030ce152fbe3fbb5575593c2fd48bfe4a58f09f79e458ea63ea92b629c','https://shop.example.sa',0,NULL);
INSERT INTO "checks" VALUES(2,1,'2024-01-24 09:00:00.000000','live','ok','policy','','https://shop.example.sa/privacy','52d9b5030ce152fbe3fbb5575593c2fd48bfe4a58f09f79e458ea63ea92b629c','https://shop.example.sa',0,NULL);
INSERT INTO "checks" VALUES(3,1,'2024-01-31 09:00:00.000000','live','ok','policy','','https://shop.example.sa/privacy','2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939','https://shop.example.sa',0,NULL);
INSERT INTO "checks" VALUES(4,1,'2024-02-07 09:00:00.000000','live','ok','policy','','https://shop.example.sa/privacy','2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939','https://shop.example.sa',0,NULL);
INSERT INTO "checks" VALUES(5,1,'2024-02-14 09:00:00.000000','live','ok','policy','','https://shop.example.sa/privacy','2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939','https://shop.example.sa',0,NULL);
INSERT INTO "checks" VALUES(6,2,'2024-02-21 09:00:00.000000','live','ok','policy','','https://bank.example.sa/privacy','d35d44d23b97ee1e49a8e1e8dc05517f7ffd350a45cfba933097ab654e4bd938','https://bank.example.sa',0,NULL);
INSERT INTO "checks" VALUES(7,2,'2024-02-28 09:00:00.000000','live','unreachable','maintenance','',NULL,NULL,'https://bank.example.sa',0,NULL);
CREATE TABLE comparisons (
	old VARCHAR(64) NOT NULL, 
	new VARCHAR(64) NOT NULL, 
	model_id TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_comparisons PRIMARY KEY (old, new, model_id), 
	CONSTRAINT fk_comparisons_old FOREIGN KEY(old) REFERENCES documents (sha256), 
	CONSTRAINT fk_comparisons_new FOREIGN KEY(new) REFERENCES documents (sha256)
);
INSERT INTO "comparisons" VALUES('38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82','16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','0263e18f479c','[["يحق لك الاطلاع على بياناتك الشخصية التي لدينا.", [], 7.03, 5.94, [], false], ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", [], 10.01, 10.69, [], false], ["يحق لك طلب حذف بياناتك الشخصية في أي وقت.", [], 8.61, 7.75, [], false]]');
CREATE TABLE dateless_wordings (
	document VARCHAR(64) NOT NULL, 
	day DATE NOT NULL, 
	wording VARCHAR(64), 
	CONSTRAINT pk_dateless_wordings PRIMARY KEY (document, day), 
	CONSTRAINT fk_dateless_wordings_document FOREIGN KEY(document) REFERENCES documents (sha256)
);
INSERT INTO "dateless_wordings" VALUES('38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82','2024-01-24',NULL);
CREATE TABLE deliveries (
	event_id INTEGER NOT NULL, 
	email TEXT NOT NULL, 
	language TEXT NOT NULL, 
	not_before DATETIME NOT NULL, 
	CONSTRAINT pk_deliveries PRIMARY KEY (event_id, email), 
	CONSTRAINT fk_deliveries_event_id FOREIGN KEY(event_id) REFERENCES events (id)
);
INSERT INTO "deliveries" VALUES(1,'weekly@example.org','ar','2024-03-03 05:00:00.000000');
CREATE TABLE documents (
	sha256 VARCHAR(64) NOT NULL, 
	language TEXT NOT NULL, 
	fingerprint BLOB NOT NULL, 
	blocks TEXT NOT NULL, 
	CONSTRAINT pk_documents PRIMARY KEY (sha256)
);
INSERT INTO "documents" VALUES('38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82','ar',X'56BAA204BC8894072EFE4700A5EC65004BD47C07D44BC4073F9845041EC83107ABE0EB0DB757260245C1FA056E64800A0D45C800901824021B77F901A19964005712FF041DF8DB0331989F091CA35400FD6855006F2E0B00E4A26000BDC87800D6B19D00F4FA3303C2015700955418003420BD0566B89C056138790543CBCC00E90C14014424230077BE2D03D7147E06019A4501ACC33E003F080D07132B36022C0FD8052AC4CC03FE3FE104751A1E03ED317D001ACB8600D985270103DA8807304BB600BB683F0024A1240280ED8607A595B102C21C4000CB633101CCF47102A9B9DD01D37CD3001CF37C0522ED15064C78530215D104071C5B8D01C8B76D006C808601CFE4C406B2071A04149DC900643CF5035A54D90257491A01DA69D90789A80F0177031D01001D7D012BB81F00C9FA8804554190018AFB120417305D00E6BE88015C89CC01A4D0D2000E615C0A21C731015F207100360A5700045BA1022CB0F300BD2F0301B0ABBE04BDAE2A038F7CA70671BFA7003C3480074192A0003C8A61007C075E0710C9290073D65F02C779E40D84606F0437F5BD00B7E6E500BECDB507CF80AE064E4C780491B0F4000E95B60097C3720039B8270313CED103BAEE7F0087AADE0210B13A01332C64021AB36C03643C3E007915940370F14300B534980097DA200A435C7201E337E6008AB4FA02ACA423004D45A9024D383003','[["سياسة الخصوصية", "heading", 1, ""], ["البيانات التي نجمعها", "heading", 2, ""], ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "paragraph", 0, ""], ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", "paragraph", 0, ""], ["أمن البيانات", "heading", 2, ""], ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به.", "paragraph", 0, ""], ["مشاركة البيانات", "heading", 2, ""], ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث.", "paragraph", 0, ""], ["مدة الاحتفاظ", "heading", 2, ""], ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة.", "paragraph", 0, ""], ["حقوقك", "heading", 2, ""], ["يحق لك الاطلاع على بياناتك الشخصية التي لدينا.", "paragraph", 0, ""], ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", "paragraph", 0, ""], ["يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "paragraph", 0, ""], ["تسرب البيانات", "heading", 2, ""], ["إذا وقع تسرب لبياناتك الشخصية فسنشعرك ونبلغ الجهة المختصة دون تأخير.", "paragraph", 0, ""]]');
INSERT INTO "documents" VALUES('16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','ar',X'56BAA204A68798082EFE470034928504D557050DFEBC4C093F984504AF526F07ABE0EB0DB757260245C1FA056E64800A0D45C800901824025F83F002A19964005712FF041DF8DB0331989F091CA35400FD6855006F2E0B00671BF303BDC87800D6B19D006D17DC05C2015700955418003420BD0566B89C05FFD5D70743CBCC00FE30C105F7ED820177BE2D03D7147E06019A4501ACC33E003F080D07132B36022C0FD8052AC4CC03FE3FE104751A1E03ED317D001ACB8600D985270103DA8807C387E100BB683F0024A1240280ED8607A595B102C21C4000CB633101D2372E04A9B9DD01D37CD300E9977D046AD8B80961E6370315D104071C5B8D01C8B76D006C808601CFE4C406B2071A04149DC90090F04B055A54D90257491A010305A10489A80F0177031D01001D7D012BB81F00C9FA8804554190018AFB120417305D00E6BE88015C89CC01AD0317090E615C0A21C73101907EEC04360A570099938A040B125C01BD2F0301B0ABBE04BDAE2A03AA0C131171BFA700F11047027FD4DB003C8A610043518F07CBBFBD0773D65F02C779E40DF6E4240BD1F8310059C2FE00BECDB507CF80AE06E427E50791B0F4000E95B60097C37200315BA108D1F4BC08BAEE7F0087AADE02B2FCA6040CC1F70A1AB36C03643C3E007915940370F14300B534980097DA200A435C7201E337E6008AB4FA02ACA423005BA917044D383003','[["سياسة الخصوصية", "heading", 1, ""], ["البيانات التي نجمعها", "heading", 2, ""], ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "paragraph", 0, ""], ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", "paragraph", 0, ""], ["أمن البيانات", "heading", 2, ""], ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به.", "paragraph", 0, ""], ["مشاركة البيانات", "heading", 2, ""], ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث.", "paragraph", 0, ""], ["مدة الاحتفاظ", "heading", 2, ""], ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة.", "paragraph", 0, ""], ["تسرب البيانات", "heading", 2, ""], ["إذا وقع تسرب لبياناتك الشخصية فسنشعرك ونبلغ الجهة المختصة دون تأخير.", "paragraph", 0, ""]]');
INSERT INTO "documents" VALUES('61b5dca837b3636ce9756e1093f35833457e0581c78a401ccf0ae032eeb9f2e3','ar',X'56BAA204BC889407AB956E08A5EC65004BD47C07D44BC4073F9845041EC83107ABE0EB0DB757260245C1FA056E64800A0D45C800150FB1021B77F901A19964005712FF041DF8DB0331989F091CA35400FD6855006F2E0B00E4A26000BDC87800D6B19D00F4FA3303C2015700955418003420BD0566B89C056138790543CBCC00E90C14014424230077BE2D03D7147E06019A4501ACC33E003F080D07132B36022C0FD8052AC4CC03FE3FE104751A1E03ED317D001ACB8600D985270103DA8807304BB600BB683F0024A1240280ED8607A595B102C21C4000CB633101CCF471024A1E9802D37CD3001CF37C0522ED15064C78530215D104071C5B8D01C8B76D006C808601CFE4C406B2071A0428C4CD00643CF5035A54D90257491A01DA69D90789A80F0177031D01001D7D012BB81F00C9FA8804554190018AFB1204CA6AB602E6BE8801B086AF03A4D0D2000E615C0A21C731015F207100360A5700045BA1022CB0F300BD2F0301B8E16B05BDAE2A038F7CA70671BFA7003A68B0074192A0003C8A61007C075E0710C9290073D65F02C779E40D84606F0437F5BD00B7E6E500BECDB507DB73C8064E4C780491B0F4000E95B60097C3720039B8270313CED103BAEE7F0087AADE0210B13A01332C64021AB36C03643C3E007915940370F14300B534980097DA200A435C7201E337E600EF628204ACA423004D45A9024D383003','[["سياسة الخصوصية", "heading", 1, ""], ["البيانات التي نجمعها", "heading", 2, ""], ["نجمع اسمك ورقم جوالك وبريدك الإلكتروني عند تعبئة نموذج التسجيل في الموقع.", "paragraph", 0, ""], ["نستخدم هذه البيانات لتنفيذ طلباتك وتوصيلها إلى عنوانك.", "paragraph", 0, ""], ["أمن البيانات", "heading", 2, ""], ["نحمي بياناتك الشخصية بالتشفير وبإجراءات أمنية تمنع الوصول غير المصرح به.", "paragraph", 0, ""], ["مشاركة البيانات", "heading", 2, ""], ["لا نبيع بياناتك الشخصية ولا نشاركها مع أي طرف ثالث.", "paragraph", 0, ""], ["مدة الاحتفاظ", "heading", 2, ""], ["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة.", "paragraph", 0, ""], ["حقوقك", "heading", 2, ""], ["يحق لك الاطلاع على بياناتك الشخصية التي لدينا.", "paragraph", 0, ""], ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", "paragraph", 0, ""], ["يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "paragraph", 0, ""]]');
CREATE TABLE editions (
	id INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	reader INTEGER NOT NULL, 
	model_id TEXT NOT NULL, 
	rules JSON NOT NULL, applied BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_editions PRIMARY KEY (id)
);
INSERT INTO "editions" VALUES(1,'2024-01-10 09:00:00.000000',2,'0263e18f479c','{"gone_after_checks": 3, "unread_after_days": 90, "known_between_copies": true, "derivation": 3}',1);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	site_id INTEGER, 
	at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	details JSON NOT NULL, 
	addressed BOOLEAN NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "events" VALUES(1,1,'2024-02-07 09:00:00.000000','regression','{"check": 4, "wording": "35ee2da68ec9a581ee1faa56cfba44d4d3f6cd6f35a429b84634ccc762334327", "policy_url": "https://shop.example.sa/privacy", "last_seen_before": "2024-01-24T09:00:00+00:00", "first_seen": "2024-01-31T09:00:00+00:00", "score_before": 73.3, "score_after": 53.3, "concerns": [], "changes": [{"key": "right_access", "kind": "regression", "before": ["يحق لك الاطلاع على بياناتك الشخصية التي لدينا."], "after": []}, {"key": "right_correct", "kind": "regression", "before": ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها."], "after": []}, {"key": "right_destroy", "kind": "regression", "before": ["يحق لك طلب حذف بياناتك الشخصية في أي وقت."], "after": []}, {"key": "rights", "kind": "regression", "before": ["يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.", "يحق لك طلب حذف بياناتك الشخصية في أي وقت.", "يحق لك الاطلاع على بياناتك الشخصية التي لدينا."], "after": []}]}',1);
CREATE TABLE fruitless_searches (
	site_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	trail JSON NOT NULL, 
	url TEXT NOT NULL, 
	headers JSON NOT NULL, 
	sha256 VARCHAR(64) NOT NULL, 
	compressed BLOB NOT NULL, 
	screenshot BLOB, 
	screenshot_at DATETIME, 
	CONSTRAINT pk_fruitless_searches PRIMARY KEY (site_id), 
	CONSTRAINT fk_fruitless_searches_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "fruitless_searches" VALUES(1,'2024-01-10 09:00:00.000000','[]','https://shop.example.sa','{}','e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',X'789C030000000001',NULL,NULL);
CREATE TABLE imports (
	id INTEGER NOT NULL, 
	at DATETIME, 
	author TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	source TEXT NOT NULL, 
	CONSTRAINT pk_imports PRIMARY KEY (id)
);
INSERT INTO "imports" VALUES(1,NULL,'reviewer','warc','');
CREATE TABLE inspected_sites (
	site_id INTEGER NOT NULL, 
	first_at DATETIME NOT NULL, 
	latest INTEGER NOT NULL, 
	rules VARCHAR(64) NOT NULL, 
	CONSTRAINT pk_inspected_sites PRIMARY KEY (site_id), 
	CONSTRAINT fk_inspected_sites_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT fk_inspected_sites_latest FOREIGN KEY(latest) REFERENCES inspections (id)
);
INSERT INTO "inspected_sites" VALUES(1,'2024-01-10 09:00:00.000000',1,'');
CREATE TABLE inspections (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	url TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	seen TEXT, 
	CONSTRAINT pk_inspections PRIMARY KEY (id), 
	CONSTRAINT fk_inspections_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "inspections" VALUES(1,1,'2024-01-10 09:00:00.000000','https://shop.example.sa','','','{"pages": [{"url": "https://shop.example.sa", "is_arabic": true, "forms": [["http://shop.example.sa/send", {"phone": "الجوال"}, false]], "policy_link": "policy", "requests": [], "asked_as": ""}], "policy_url": null, "failed": [], "cookies": [], "storage": [], "banner": "none", "apps": [], "rendered": false, "method": 1}');
CREATE TABLE laws (
	name TEXT NOT NULL, 
	cited_as TEXT, 
	added_at DATETIME NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_laws PRIMARY KEY (name)
);
INSERT INTO "laws" VALUES('ferries',NULL,'2024-02-28 09:00:00.000000','{"articles": [{"number": "1", "text": "Every ferry shall be registered.", "title": "", "chapter": "", "section": ""}, {"number": "2", "text": "Every ferry shall carry a bell.", "title": "", "chapter": "", "section": ""}], "notes": []}');
CREATE TABLE observation_reviews (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	reviewer TEXT NOT NULL, 
	holds BOOLEAN, 
	subjects JSON NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT pk_observation_reviews PRIMARY KEY (id), 
	CONSTRAINT fk_observation_reviews_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "observation_reviews" VALUES(1,1,'insecure_form','2024-01-10 09:00:00.000000','reviewer',1,'[]','');
CREATE TABLE observations (
	site_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	first_seen DATETIME NOT NULL, 
	last_seen DATETIME NOT NULL, 
	ended_at DATETIME, 
	status TEXT NOT NULL, 
	reviewed BOOLEAN NOT NULL, 
	first_inspection INTEGER NOT NULL, 
	version INTEGER, 
	evidence JSON NOT NULL, 
	CONSTRAINT pk_observations PRIMARY KEY (site_id, "key", first_seen), 
	CONSTRAINT fk_observations_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT fk_observations_first_inspection FOREIGN KEY(first_inspection) REFERENCES inspections (id)
);
INSERT INTO "observations" VALUES(1,'insecure_form','2024-01-10 09:00:00.000000','2024-01-10 09:00:00.000000',NULL,'open',1,1,NULL,'[]');
CREATE TABLE opinions (
	site_id INTEGER NOT NULL, 
	old VARCHAR(64) NOT NULL, 
	new VARCHAR(64) NOT NULL, 
	at DATETIME NOT NULL, 
	language_model TEXT NOT NULL, 
	remarks JSON NOT NULL, 
	CONSTRAINT pk_opinions PRIMARY KEY (site_id, old, new), 
	CONSTRAINT fk_opinions_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT fk_opinions_old FOREIGN KEY(old) REFERENCES documents (sha256), 
	CONSTRAINT fk_opinions_new FOREIGN KEY(new) REFERENCES documents (sha256)
);
INSERT INTO "opinions" VALUES(1,'38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82','16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','2024-01-10 09:00:00.000000','a model','[]');
CREATE TABLE outage_checks (
	check_id INTEGER NOT NULL, 
	CONSTRAINT pk_outage_checks PRIMARY KEY (check_id), 
	CONSTRAINT fk_outage_checks_check_id FOREIGN KEY(check_id) REFERENCES checks (id)
);
INSERT INTO "outage_checks" VALUES(7);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	message_id TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	recipient TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	text TEXT NOT NULL, 
	html TEXT NOT NULL, 
	sent_at DATETIME, 
	attempts INTEGER NOT NULL, 
	tried_at DATETIME, 
	error TEXT, audience TEXT, fault TEXT, tried_with TEXT, dropped_at DATETIME, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT uq_outbox_message_id UNIQUE (message_id)
);
INSERT INTO "outbox" VALUES(1,'<179889131844.32595.8438794194732384891@example.org>','2024-02-28 09:00:00.000000','now@example.org','مرصد: تراجع في سياسة خصوصية متجر الندى','مرصد: تراجع في سياسة خصوصية متجر الندى

== متجر الندى (أخرى)
https://shop.example.sa
السياسة: https://shop.example.sa/privacy
وقع التغيير بين 2024-01-24 12:00 و 2024-01-31 12:00 (بتوقيت الرياض)
الدرجة قبل التغيير: 73.3، وبعده: 53.3. المآخذ: لم يُعثر على مأخذ

* الحق في الوصول [right_access]
  لم تعد السياسة تنص على هذا البند (الحق في الوصول): حُذفت عبارة «يحق لك الاطلاع على بياناتك الشخصية التي لدينا».
  مطلوب في السياسة - المادة 4 (2) من النظام
  النص السابق: «يحق لك الاطلاع على بياناتك الشخصية التي لدينا.»

* الحق في التصحيح [right_correct]
  لم تعد السياسة تنص على هذا البند (الحق في التصحيح): حُذفت عبارة «يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها».
  مطلوب في السياسة - المادة 4 (4) من النظام
  النص السابق: «يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.»

* الحق في الإتلاف [right_destroy]
  لم تعد السياسة تنص على هذا البند (الحق في الإتلاف): حُذفت عبارة «يحق لك طلب حذف بياناتك الشخصية في أي وقت».
  مطلوب في السياسة - المادة 4 (5) من النظام
  النص السابق: «يحق لك طلب حذف بياناتك الشخصية في أي وقت.»

* حقوق صاحب البيانات [rights]
  لم تعد السياسة تنص على هذا البند (حقوق صاحب البيانات): حُذفت عبارة «يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها».
  محور - المادة 4 من النظام
  النص السابق: «يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.»
  النص السابق: «يحق لك طلب حذف بياناتك الشخصية في أي وقت.»
  النص السابق: «يحق لك الاطلاع على بياناتك الشخصية التي لدينا.»

--
قرأ هذه السياسات نموذج آلي، وتأكد كل تغيير بإعادة الجلب. يعرض مرصد ما يجده في نص السياسة، وليس ذلك حكمًا نظاميًا.
','<!doctype html>
<html lang="ar" dir="rtl">
<head><meta charset="utf-8"><title>مرصد: تراجع في سياسة خصوصية متجر الندى</title></head>
<body>
<div dir="rtl" style="max-width:680px;margin:auto;font:15px/1.7 Tahoma,Arial,sans-serif;color:#1c2622">
<h1 style="font-size:20px">مرصد: تراجع في سياسة خصوصية متجر الندى</h1>
<div style="margin:16px 0;padding:4px 16px 16px;border:1px solid #d5ddd9;border-radius:8px">
<h2 style="font-size:17px;margin-bottom:0"><bdi>متجر الندى</bdi> <span style="font-weight:normal;color:#55625c">(أخرى)</span></h2>
<a dir="ltr" href="https://shop.example.sa/privacy">https://shop.example.sa/privacy</a>
<p>وقع التغيير بين 2024-01-24 12:00 و 2024-01-31 12:00 (بتوقيت الرياض)<br><strong>الدرجة قبل التغيير: 73.3، وبعده: 53.3. المآخذ: لم يُعثر على مأخذ</strong></p>
<h3 style="font-size:15px;margin:14px 0 0">الحق في الوصول</h3>
<div>لم تعد السياسة تنص على هذا البند (الحق في الوصول): حُذفت عبارة «يحق لك الاطلاع على بياناتك الشخصية التي لدينا».</div>
<div style="font-size:13px;color:#55625c">مطلوب في السياسة · المادة 4 (2) من النظام</div>
<div style="margin-top:6px;font-size:13px;color:#55625c">النص السابق</div>
<blockquote dir="auto" style="margin:4px 0;padding:8px 12px;border-radius:4px;background:#fbeeec">يحق لك الاطلاع على بياناتك الشخصية التي لدينا.</blockquote>


<h3 style="font-size:15px;margin:14px 0 0">الحق في التصحيح</h3>
<div>لم تعد السياسة تنص على هذا البند (الحق في التصحيح): حُذفت عبارة «يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها».</div>
<div style="font-size:13px;color:#55625c">مطلوب في السياسة · المادة 4 (4) من النظام</div>
<div style="margin-top:6px;font-size:13px;color:#55625c">النص السابق</div>
<blockquote dir="auto" style="margin:4px 0;padding:8px 12px;border-radius:4px;background:#fbeeec">يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.</blockquote>


<h3 style="font-size:15px;margin:14px 0 0">الحق في الإتلاف</h3>
<div>لم تعد السياسة تنص على هذا البند (الحق في الإتلاف): حُذفت عبارة «يحق لك طلب حذف بياناتك الشخصية في أي وقت».</div>
<div style="font-size:13px;color:#55625c">مطلوب في السياسة · المادة 4 (5) من النظام</div>
<div style="margin-top:6px;font-size:13px;color:#55625c">النص السابق</div>
<blockquote dir="auto" style="margin:4px 0;padding:8px 12px;border-radius:4px;background:#fbeeec">يحق لك طلب حذف بياناتك الشخصية في أي وقت.</blockquote>


<h3 style="font-size:15px;margin:14px 0 0">حقوق صاحب البيانات</h3>
<div>لم تعد السياسة تنص على هذا البند (حقوق صاحب البيانات): حُذفت عبارة «يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها».</div>
<div style="font-size:13px;color:#55625c">محور · المادة 4 من النظام</div>
<div style="margin-top:6px;font-size:13px;color:#55625c">النص السابق</div>
<blockquote dir="auto" style="margin:4px 0;padding:8px 12px;border-radius:4px;background:#fbeeec">يحق لك طلب تصحيح بياناتك الشخصية أو تحديثها.</blockquote>
<blockquote dir="auto" style="margin:4px 0;padding:8px 12px;border-radius:4px;background:#fbeeec">يحق لك طلب حذف بياناتك الشخصية في أي وقت.</blockquote>
<blockquote dir="auto" style="margin:4px 0;padding:8px 12px;border-radius:4px;background:#fbeeec">يحق لك الاطلاع على بياناتك الشخصية التي لدينا.</blockquote>


</div>
<p style="font-size:13px;color:#55625c">قرأ هذه السياسات نموذج آلي، وتأكد كل تغيير بإعادة الجلب. يعرض مرصد ما يجده في نص السياسة، وليس ذلك حكمًا نظاميًا.</p>
</div>
</body>
</html>',NULL,0,NULL,NULL,'recipients',NULL,NULL,NULL);
CREATE TABLE passes (
	id INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	cut_short BOOLEAN NOT NULL, 
	sites INTEGER NOT NULL, 
	states JSON NOT NULL, 
	new_versions INTEGER NOT NULL, 
	regressions INTEGER NOT NULL, 
	outage BOOLEAN NOT NULL, requests INTEGER DEFAULT '0' NOT NULL, retries JSON DEFAULT '{}' NOT NULL, failures JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_passes PRIMARY KEY (id)
);
INSERT INTO "passes" VALUES(1,'2024-01-17 09:00:00.000000',NULL,0,1,'{}',0,0,0,0,'{}','{}');
INSERT INTO "passes" VALUES(2,'2024-01-24 09:00:00.000000',NULL,0,1,'{}',0,0,0,0,'{}','{}');
INSERT INTO "passes" VALUES(3,'2024-01-31 09:00:00.000000',NULL,0,1,'{}',0,0,0,0,'{}','{}');
INSERT INTO "passes" VALUES(4,'2024-02-07 09:00:00.000000',NULL,0,1,'{}',0,0,0,0,'{}','{}');
INSERT INTO "passes" VALUES(5,'2024-02-14 09:00:00.000000',NULL,0,1,'{}',0,0,0,0,'{}','{}');
INSERT INTO "passes" VALUES(6,'2024-02-21 09:00:00.000000',NULL,0,1,'{}',0,0,0,0,'{}','{}');
INSERT INTO "passes" VALUES(7,'2024-02-28 09:00:00.000000',NULL,0,1,'{}',0,0,0,0,'{}','{}');
CREATE TABLE readings (
	snapshot VARCHAR(64) NOT NULL, 
	reader INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	document VARCHAR(64), 
	wording VARCHAR(64), 
	CONSTRAINT pk_readings PRIMARY KEY (snapshot, reader), 
	CONSTRAINT fk_readings_document FOREIGN KEY(document) REFERENCES documents (sha256), 
	CONSTRAINT fk_readings_snapshot FOREIGN KEY(snapshot) REFERENCES snapshots (sha256)
);
INSERT INTO "readings" VALUES('52d9b5030ce152fbe3fbb5575593c2fd48bfe4a58f09f79e458ea63ea92b629c',2,'ok','policy','','38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82','bcc33c80b4643979269dd6b4c2092f7b15e24bc65e80c7e34046f26229f0141f');
INSERT INTO "readings" VALUES('2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939',2,'ok','policy','','16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','35ee2da68ec9a581ee1faa56cfba44d4d3f6cd6f35a429b84634ccc762334327');
INSERT INTO "readings" VALUES('d35d44d23b97ee1e49a8e1e8dc05517f7ffd350a45cfba933097ab654e4bd938',2,'ok','policy','','61b5dca837b3636ce9756e1093f35833457e0581c78a401ccf0ae032eeb9f2e3','d7caac802bea54069b9baa6ba84a4ade34e4d2e2eb22fc2d9a1f5390bdfc63bc');
CREATE TABLE recipients (
	email TEXT NOT NULL, 
	sectors JSON NOT NULL, 
	language TEXT NOT NULL, 
	digest BOOLEAN NOT NULL, 
	CONSTRAINT pk_recipients PRIMARY KEY (email)
);
INSERT INTO "recipients" VALUES('now@example.org','[]','ar',0);
INSERT INTO "recipients" VALUES('weekly@example.org','[]','ar',1);
CREATE TABLE reviews (
	id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	reviewer TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	holds BOOLEAN, 
	evidence JSON NOT NULL, 
	document VARCHAR(64), 
	subject_at DATETIME, 
	model_id TEXT, 
	model_holds BOOLEAN, 
	note TEXT NOT NULL, withdraws INTEGER, part_of INTEGER, 
	CONSTRAINT pk_reviews PRIMARY KEY (id), 
	CONSTRAINT fk_reviews_document FOREIGN KEY(document) REFERENCES documents (sha256), 
	CONSTRAINT fk_reviews_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "reviews" VALUES(1,1,'2024-02-28 09:00:00.000000','reviewer','finding','retention',0,'["نحتفظ ببياناتك الشخصية لمدة 30 يومًا بعد إغلاق الحساب ثم نتلفها بطريقة آمنة."]','38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82',NULL,'0263e18f479c',1,'ملاحظة',NULL,NULL);
CREATE TABLE screenshots (
	inspection_id INTEGER NOT NULL, 
	picture BLOB NOT NULL, 
	CONSTRAINT pk_screenshots PRIMARY KEY (inspection_id), 
	CONSTRAINT fk_screenshots_inspection_id FOREIGN KEY(inspection_id) REFERENCES inspections (id)
);
INSERT INTO "screenshots" VALUES(1,X'4A504547');
CREATE TABLE search_words (
	document VARCHAR(64) NOT NULL, 
	hashes BLOB NOT NULL, 
	CONSTRAINT pk_search_words PRIMARY KEY (document), 
	CONSTRAINT fk_search_words_document FOREIGN KEY(document) REFERENCES documents (sha256)
);
INSERT INTO "search_words" VALUES('16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0',X'36E725D0488E62DC00000000CCA7F226B482DC4B845671F50000000004EAF29B12303503412ECD16D62B36AAB16C22786725C62ACB3514E3E682319454642592D22AC85CD04C78C77DBC485000000000C5D90EE37587AD82CCA7F22624BAE93ED5D3FA41F6DBC5D7402D5F6DB63186B7000000005C0B2B65CCA7F22600000000E3935900C8366F4A76EA3ACA2ED9CA247AA664EDC9E8BA73FB998E5AC13DDD991C8BA1573EFBEE46672AE93600000000530A0FFACCA7F226000000000FE3779DF90B2E65C8366F4A76EA3ACA042B56B9EB1A038C5BB4BA66E711044354237100A898997C00000000583017EFC61B169C000000004F804F5527BC139976EA3ACA44EDFC5E63476B9372E74059314E1F29D528B863B652979112F5A1DA5804117AD8214E0DD1D423E300000000FAB39B4CCCA7F226000000005D6A45AAD56AD447FAB39B4CCCBA4BFA76EA3ACA1C83B46D4977B9F6B5DE786642908969CED3835D0D3431FA');
INSERT INTO "search_words" VALUES('61b5dca837b3636ce9756e1093f35833457e0581c78a401ccf0ae032eeb9f2e3',X'36E725D0488E62DC00000000CCA7F226B482DC4B845671F50000000004EAF29B12303503412ECD16D62B36AAB16C22786725C62ACB3514E3E682319454642592D22AC85CD04C78C77DBC485000000000C5D90EE37587AD82CCA7F22624BAE93ED5D3FA41F6DBC5D7402D5F6DB63186B7000000005C0B2B65CCA7F22600000000E3935900C8366F4A76EA3ACA2ED9CA247AA664EDC9E8BA73FB998E5AC13DDD991C8BA1573EFBEE46672AE93600000000530A0FFACCA7F226000000000FE3779DF90B2E65C8366F4A76EA3ACA042B56B9EB1A038C5BB4BA66E711044354237100A898997C00000000583017EFC61B169C000000004F804F5527BC139976EA3ACA44EDFC5E63476B9372E74059314E1F29D528B863B652979112F5A1DA5804117AD8214E0DD1D423E30000000019777D95000000006887A91E9F366FB870917FAAA3048FB2C8366F4A76EA3ACAB482DC4B315EFC6E000000006887A91E9F366FB867CAC4C1759FD159C8366F4A76EA3ACACB700AAD9317880A000000006887A91E9F366FB867CAC4C140C6E32BC8366F4A76EA3ACAD04C78C7E71104430B2B6AC3');
CREATE TABLE site_keys (
	host TEXT NOT NULL, 
	shop TEXT NOT NULL, 
	site_id INTEGER NOT NULL, 
	CONSTRAINT pk_site_keys PRIMARY KEY (host, shop), 
	CONSTRAINT fk_site_keys_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "site_keys" VALUES('shop.example.sa','',1);
INSERT INTO "site_keys" VALUES('bank.example.sa','',2);
CREATE TABLE sites (
	id INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	name TEXT NOT NULL, 
	sector TEXT NOT NULL, 
	organisation TEXT, 
	tags JSON NOT NULL, 
	pinned_url TEXT, 
	added_at DATETIME NOT NULL, 
	archived_at DATETIME, side_of INTEGER, document_kind TEXT DEFAULT 'general' NOT NULL, edition TEXT, link_label TEXT, former_aim TEXT, 
	CONSTRAINT pk_sites PRIMARY KEY (id)
);
INSERT INTO "sites" VALUES(1,'https://shop.example.sa','متجر الندى','other',NULL,'{}',NULL,'2024-01-10 09:00:00.000000',NULL,NULL,'general',NULL,NULL,NULL);
INSERT INTO "sites" VALUES(2,'https://bank.example.sa','bank.example.sa','finance',NULL,'{}',NULL,'2024-02-14 09:00:00.000000',NULL,NULL,'general',NULL,NULL,NULL);
CREATE TABLE snapshots (
	sha256 VARCHAR(64) NOT NULL, 
	parts TEXT NOT NULL, 
	text_digest VARCHAR(64), 
	CONSTRAINT pk_snapshots PRIMARY KEY (sha256)
);
INSERT INTO "snapshots" VALUES('52d9b5030ce152fbe3fbb5575593c2fd48bfe4a58f09f79e458ea63ea92b629c','[{"headers": {"content-type": "text/html"}, "rendered": false, "sha256": "2ed0e5002bcb4b291389972bbed5f65dab43fb108d93a14f061648079168dd2a", "url": "https://shop.example.sa/privacy"}]',NULL);
INSERT INTO "snapshots" VALUES('2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939','[{"headers": {"content-type": "text/html"}, "rendered": false, "sha256": "58933038f34ae1ab7c2ce51740b741b8de8e85634faf4a79cfc803b7895904e8", "url": "https://shop.example.sa/privacy"}]',NULL);
INSERT INTO "snapshots" VALUES('d35d44d23b97ee1e49a8e1e8dc05517f7ffd350a45cfba933097ab654e4bd938','[{"headers": {"content-type": "text/html"}, "rendered": false, "sha256": "3c650c4c416717a3812d185fdb7f5fbe7ae6acc7df1f0aab0f03e86afe3d9080", "url": "https://bank.example.sa/privacy"}]',NULL);
CREATE TABLE spans (
	site_id INTEGER NOT NULL, 
	lenses INTEGER NOT NULL, 
	starts BIGINT NOT NULL, 
	ends BIGINT, 
	last_read BIGINT NOT NULL, 
	standing INTEGER NOT NULL, 
	version INTEGER, 
	CONSTRAINT fk_spans_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "spans" VALUES(1,15,1705482000,1706691600,1706086800,0,1);
INSERT INTO "spans" VALUES(1,15,1706691600,NULL,1707901200,0,2);
INSERT INTO "spans" VALUES(2,15,1708506000,NULL,1708506000,0,1);
CREATE TABLE summaries (
	site_id INTEGER NOT NULL, 
	checked_at DATETIME NOT NULL, 
	origin TEXT NOT NULL, 
	state TEXT NOT NULL, 
	state_since DATETIME NOT NULL, 
	reason TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	policy_url TEXT, 
	versions INTEGER NOT NULL, 
	regressions TEXT NOT NULL, 
	regressed_at DATETIME, 
	suspected BOOLEAN NOT NULL, 
	settled_snapshot VARCHAR(64), to_review INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_summaries PRIMARY KEY (site_id), 
	CONSTRAINT fk_summaries_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "summaries" VALUES(1,'2024-02-14 09:00:00.000000','live','ok','2024-01-17 09:00:00.000000','policy','','https://shop.example.sa/privacy',2,'right_access right_correct right_destroy rights','2024-01-31 09:00:00.000000',0,'2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939',0);
INSERT INTO "summaries" VALUES(2,'2024-02-28 09:00:00.000000','live','unreachable','2024-02-28 09:00:00.000000','outage','','https://bank.example.sa/privacy',1,'',NULL,0,NULL,0);
CREATE TABLE sweep_cases (
	case_id INTEGER NOT NULL, 
	sweep_id INTEGER NOT NULL, 
	CONSTRAINT pk_sweep_cases PRIMARY KEY (case_id), 
	CONSTRAINT fk_sweep_cases_case_id FOREIGN KEY(case_id) REFERENCES cases (id), 
	CONSTRAINT fk_sweep_cases_sweep_id FOREIGN KEY(sweep_id) REFERENCES sweeps (id)
);
INSERT INTO "sweep_cases" VALUES(1,1);
CREATE TABLE sweeps (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	CONSTRAINT pk_sweeps PRIMARY KEY (id)
);
INSERT INTO "sweeps" VALUES(1,'حملة','2024-01-10 09:00:00.000000');
CREATE TABLE tokens (
	sha256 VARCHAR(64) NOT NULL, 
	user_name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT pk_tokens PRIMARY KEY (sha256), 
	CONSTRAINT fk_tokens_user_name FOREIGN KEY(user_name) REFERENCES users (name) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('450c100d727755adede58b76652e4dc0d2e986b40c6930b527485cf218edc07e','reviewer','api','2024-02-28 09:00:00.000000',NULL);
CREATE TABLE users (
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	added_at DATETIME NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (name)
);
INSERT INTO "users" VALUES('reviewer','reviewer','$argon2id$v=19$m=65536,t=3,p=4$5oVtn/wp76CA0IyIUYrYzw$63WNAzcDt8BDC1SsPqgaLEtYhy+8GmHIUqLgcP3S0Kg','2024-02-28 09:00:00.000000');
CREATE TABLE versions (
	site_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	first_seen DATETIME NOT NULL, 
	last_seen DATETIME NOT NULL, 
	origin TEXT NOT NULL, 
	policy_url TEXT, 
	snapshot VARCHAR(64) NOT NULL, 
	document VARCHAR(64) NOT NULL, 
	wording VARCHAR(64) NOT NULL, 
	language TEXT NOT NULL, 
	words INTEGER NOT NULL, 
	changed_share FLOAT, 
	present BIGINT, 
	model_present BIGINT, 
	needs_review BIGINT, 
	confidence FLOAT, 
	unknown_words FLOAT, 
	data_clauses INTEGER, 
	vague_clauses INTEGER, era INTEGER DEFAULT '0' NOT NULL, still_standing JSON, english_prevails TEXT, 
	CONSTRAINT pk_versions PRIMARY KEY (site_id, number), 
	CONSTRAINT fk_versions_document FOREIGN KEY(document) REFERENCES documents (sha256), 
	CONSTRAINT fk_versions_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT fk_versions_snapshot FOREIGN KEY(snapshot) REFERENCES snapshots (sha256)
);
INSERT INTO "versions" VALUES(1,1,'2024-01-17 09:00:00.000000','2024-01-24 09:00:00.000000','live','https://shop.example.sa/privacy','52d9b5030ce152fbe3fbb5575593c2fd48bfe4a58f09f79e458ea63ea92b629c','38b472232805e0e64c71aea7f92685244c3f1fcaaa02f0985c8ff55f13a41a82','bcc33c80b4643979269dd6b4c2092f7b15e24bc65e80c7e34046f26229f0141f','ar',104,NULL,168644282,168644286,0,0.98625,0.0,2,0,0,'null',NULL);
INSERT INTO "versions" VALUES(1,2,'2024-01-31 09:00:00.000000','2024-02-14 09:00:00.000000','live','https://shop.example.sa/privacy','2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939','16299100fd5c0616df06bc99ec13db6629a17f6cf938efacfb7e021ca8cc3ae0','35ee2da68ec9a581ee1faa56cfba44d4d3f6cd6f35a429b84634ccc762334327','ar',78,1.42857142857142904723e-01,167792282,167792286,0,0.98325,0.0,2,0,0,'null',NULL);
INSERT INTO "versions" VALUES(2,1,'2024-02-21 09:00:00.000000','2024-02-21 09:00:00.000000','live','https://bank.example.sa/privacy','d35d44d23b97ee1e49a8e1e8dc05517f7ffd350a45cfba933097ab654e4bd938','61b5dca837b3636ce9756e1093f35833457e0581c78a401ccf0ae032eeb9f2e3','d7caac802bea54069b9baa6ba84a4ade34e4d2e2eb22fc2d9a1f5390bdfc63bc','ar',91,NULL,168644158,168644158,0,0.9855,0.0,2,0,0,'null',NULL);
CREATE TABLE visits (
	site_id INTEGER NOT NULL, 
	due_at DATETIME, 
	pass_id INTEGER, 
	memory JSON NOT NULL, 
	trail JSON NOT NULL, 
	snapshot VARCHAR(64), 
	awaiting_confirmation BOOLEAN NOT NULL, 
	failures INTEGER NOT NULL, 
	failure_reported BOOLEAN NOT NULL, 
	revision INTEGER NOT NULL, edition_id INTEGER, 
	CONSTRAINT pk_visits PRIMARY KEY (site_id), 
	CONSTRAINT fk_visits_pass_id FOREIGN KEY(pass_id) REFERENCES passes (id), 
	CONSTRAINT fk_visits_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "visits" VALUES(1,'2024-02-21 09:00:00.000000',5,'{}','[]','2f90f9b87394e5da6fcd4b20d759c89f30bf8a545ec136345f21286d94449939',0,0,0,8,1);
INSERT INTO "visits" VALUES(2,'2024-02-29 09:00:00.000000',7,'{}','[]','d35d44d23b97ee1e49a8e1e8dc05517f7ffd350a45cfba933097ab654e4bd938',0,1,0,3,1);
CREATE TABLE wayback_searches (
	site_id INTEGER NOT NULL, 
	starts DATETIME NOT NULL, 
	ends DATETIME NOT NULL, proved BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_wayback_searches_site_id FOREIGN KEY(site_id) REFERENCES sites (id)
);
INSERT INTO "wayback_searches" VALUES(1,'2023-10-12 09:00:00.000000','2024-01-10 09:00:00.000000',0);
CREATE TABLE withdrawn_checks (
	id INTEGER NOT NULL, 
	import_id INTEGER NOT NULL, 
	site_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	state TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	policy_url TEXT, 
	snapshot VARCHAR(64), 
	withdrawn_at DATETIME NOT NULL, 
	withdrawn_by TEXT NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT pk_withdrawn_checks PRIMARY KEY (id), 
	CONSTRAINT fk_withdrawn_checks_import_id FOREIGN KEY(import_id) REFERENCES imports (id), 
	CONSTRAINT fk_withdrawn_checks_site_id FOREIGN KEY(site_id) REFERENCES sites (id), 
	CONSTRAINT fk_withdrawn_checks_snapshot FOREIGN KEY(snapshot) REFERENCES snapshots (sha256)
);
INSERT INTO "withdrawn_checks" VALUES(1,1,1,'2024-01-10 09:00:00.000000','no_policy','none_found','',NULL,NULL,'2024-01-10 09:00:00.000000','reviewer','');
CREATE INDEX ix_cases_status ON cases (status);
CREATE INDEX ix_outbox_sent_at ON outbox (sent_at);
CREATE INDEX ix_sites_sector ON sites (sector);
CREATE INDEX ix_snapshots_text_digest ON snapshots (text_digest);
CREATE INDEX ix_audit_items_audit_id ON audit_items (audit_id);
CREATE INDEX ix_case_notes_case_id ON case_notes (case_id);
CREATE INDEX ix_changes_at ON changes (at);
CREATE INDEX ix_changes_status ON changes (status);
CREATE INDEX ix_checks_site_id_at ON checks (site_id, at);
CREATE INDEX ix_events_addressed ON events (addressed);
CREATE INDEX ix_events_site_id ON events (site_id);
CREATE INDEX ix_reviews_site_id ON reviews (site_id);
CREATE INDEX ix_site_keys_site_id ON site_keys (site_id);
CREATE INDEX ix_spans_site_id ON spans (site_id);
CREATE INDEX ix_tokens_user_name ON tokens (user_name);
CREATE INDEX ix_visits_due_at ON visits (due_at);
CREATE INDEX ix_visits_pass_id ON visits (pass_id);
CREATE INDEX ix_wayback_searches_site_id ON wayback_searches (site_id);
CREATE INDEX ix_sweep_cases_sweep_id ON sweep_cases (sweep_id);
CREATE INDEX ix_audit_entries_audit_id ON audit_entries (audit_id);
CREATE INDEX ix_sites_side_of ON sites (side_of);
CREATE INDEX ix_inspections_site_id_at ON inspections (site_id, at);
CREATE INDEX ix_observation_reviews_site_id ON observation_reviews (site_id);
CREATE INDEX ix_checks_imported ON checks (import_id, site_id, at, state) WHERE import_id IS NOT NULL;
COMMIT;
